// The states of tasks and runs, and how many are summed up as one.

/** @typedef {Record<string, number>} Counts how many instances are in each state */

/** By the grid's letter for each, with the one that most needs attention first. */
export const STATES = {
  f: "failed",
  u: "upstream_failed",
  t: "up_for_retry",
  r: "running",
  w: "up_for_reschedule",
  q: "queued",
  c: "scheduled",
  ".": "none",
  s: "success",
  k: "skipped",
};

const BY_URGENCY = Object.values(STATES);

const NAMES = { none: "not started", tainted: "success, but a task failed" };

/** @type {(state: string) => string} */
export const nameOf = (state) => NAMES[state] ?? state.replaceAll("_", " ");

/** @type {(counts: Counts) => string | undefined} */
export const worst = (counts) => BY_URGENCY.find((state) => counts[state]);

/** @type {(counts: Counts) => [string, number][]} */
export const byUrgency = (counts) => BY_URGENCY.filter((state) => counts[state]).map((state) => [state, counts[state]]);

/** @type {(counts: Counts) => string} */
export const inWords = (counts) =>
  byUrgency(counts)
    .map(([state, count]) => `${count} ${nameOf(state)}`)
    .join(", ");

/** A run's state, where a success that hides a failed task is one of its own. */
export const stateOfRun = (run) => (run.run_state === "success" && run.failed_tasks ? "tainted" : run.run_state);

export const hasEnded = (run) => run.run_state === "success" || run.run_state === "failed";
