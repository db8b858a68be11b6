// The view layer: Preact, with htm's tagged templates for markup. What a template interpolates is always text.
import { h, render } from "/vendor/preact.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "/vendor/hooks.js";
import htm from "/vendor/htm.js";

export { render, useEffect, useLayoutEffect, useMemo, useRef, useState };

export const html = htm.bind(h);

/**
 * @template T
 * @typedef {{get: () => T, set: (value: T) => void, watch: (listener: (value: T) => void) => () => void}} Store
 */

/**
 * A value that the whole page shares.
 * @template T
 * @param {T} value
 * @returns {Store<T>}
 */
export function store(value) {
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      [...listeners].forEach((listener) => listener(next));
    },
    watch(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/**
 * @template T
 * @param {Store<T>} shared
 * @returns {T} its value, with the component drawn again when that changes
 */
export function useStore(shared) {
  const [, setSeen] = useState(shared.get());
  useEffect(() => {
    setSeen(shared.get());
    return shared.watch(setSeen);
  }, [shared]);
  return shared.get();
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
