// Times in the reader's chosen zone, and durations in few characters.
import { prefs } from "./prefs.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
];

/** Such as `2024-03-15 06:30:00`. */
export function stamp(/** @type {string} */ time) {
  const date = new Date(time);
  const offset = prefs.get().utc ? 0 : date.getTimezoneOffset() * 60_000;
  return new Date(date - offset).toISOString().slice(0, 19).replace("T", " ");
}

/** The same without seconds that are zero. */
export const moment = (/** @type {string} */ time) => stamp(time).replace(/:00$/, "");

/** Such as `340ms`, `4.2s` or `1h 5m`. */
export function duration(/** @type {number} */ millis) {
  if (millis < 9950) {
    return millis < 999.5 ? `${Math.round(millis)}ms` : `${Number((millis / 1000).toFixed(1))}s`;
  }
  const seconds = Math.round(millis / 1000);
  const at = UNITS.findIndex(([, size]) => seconds >= size);
  const [unit, size] = UNITS[at];
  const rest = at + 1 < UNITS.length ? Math.floor((seconds % size) / UNITS[at + 1][1]) : 0;
  return `${Math.floor(seconds / size)}${unit}${rest ? ` ${rest}${UNITS[at + 1][0]}` : ""}`;
}

/** Such as `in 5m` or `3h 10m ago`. */
export function relative(/** @type {string} */ time) {
  const ahead = new Date(time) - Date.now();
  const minutes = Math.round(Math.abs(ahead) / 60_000);
  if (minutes === 0) {
    return ahead > 0 ? "in a moment" : "just now";
  }
  return ahead > 0 ? `in ${duration(minutes * 60_000)}` : `${duration(minutes * 60_000)} ago`;
}

/**
 * @param {{start_date?: string, end_date?: string}} thing
 * @returns {number | null} the milliseconds that it took, or has taken so far; null if it has not started
 */
export function elapsed({ start_date: start, end_date: end }) {
  return start ? Math.max(0, (end ? new Date(end) : Date.now()) - new Date(start)) : null;
}

/** The same in words. */
export const took = (thing) => (thing.start_date ? duration(elapsed(thing)) : "");

/** Round steps from zero to a duration, for an axis. */
export function ticks(/** @type {number} */ most) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 250, 500].concat(
    [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200].map((seconds) => seconds * 1000),
  );
  const step = steps.find((size) => most / size <= 6) ?? Math.ceil(most / 6 / 86_400_000) * 86_400_000;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}
