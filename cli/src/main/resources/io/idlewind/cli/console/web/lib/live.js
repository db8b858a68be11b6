// Keeps views up to date by asking again. On a stack each read is billed, so asking slows while nothing changes, and
// everywhere it stops while the tab is hidden or nobody is there.
import { call, isLocked, queryString } from "./api.js";
import { store, useEffect, useState } from "./view.js";

const PACE = {
  local: { quickest: 1000, slowest: 3000, restAfter: 12 * 3600_000 },
  metered: { quickest: 4000, slowest: 30_000, restAfter: 10 * 60_000 },
};

/** Until the server says otherwise, reads are taken to cost money. */
export const connection = store({ state: "live", metered: true, options: "" });

const refreshes = store(0);
let lastInput = Date.now();

/** Has every live view read again now. */
export const refresh = () => refreshes.set(refreshes.get() + 1);

/** @param {"live" | "resting" | "lost"} state */
function setState(state) {
  if (connection.get().state !== state) {
    connection.set({ ...connection.get(), state });
  }
}

function noteInput() {
  lastInput = Date.now();
  if (connection.get().state === "resting" && !document.hidden) {
    setState("live");
    refresh();
  }
}

for (const type of ["pointermove", "keydown", "wheel", "visibilitychange"]) {
  document.addEventListener(type, noteInput, { passive: true });
}

/**
 * Takes a step now, and again and again.
 * @param {() => Promise<"changed" | "same" | "done">} step after "done", only {@link refresh} brings another
 * @param {(error: Error) => void} onError
 * @returns {() => void} stops it
 */
export function poll(step, onError) {
  let timer;
  let wait = 0;
  let busy = false;
  let askedAgain = false;
  let stopped = false;
  const pace = () => (connection.get().metered ? PACE.metered : PACE.local);

  async function run() {
    clearTimeout(timer);
    if (busy) {
      askedAgain = true;
      return;
    }
    busy = true;
    const began = performance.now();
    const outcome = await step().then(
      (result) => (setState("live"), result),
      (error) => (error instanceof TypeError ? setState("lost") : stopped || onError(error), "same"),
    );
    busy = false;
    if (stopped || isLocked.get()) {
      return;
    }
    wait = outcome === "changed" ? pace().quickest : Math.min(pace().slowest, Math.max(pace().quickest, wait * 1.5));
    if (askedAgain) {
      askedAgain = false;
      run();
    } else if (outcome !== "done") {
      // A view that is slow to read is read less often.
      timer = setTimeout(runUnlessResting, Math.max(wait, 8 * (performance.now() - began)));
    }
  }

  function runUnlessResting() {
    if (document.hidden || Date.now() - lastInput > pace().restAfter) {
      setState("resting");
    } else {
      run();
    }
  }

  const unwatch = refreshes.watch(run);
  run();
  return () => {
    stopped = true;
    clearTimeout(timer);
    unwatch();
  };
}

/**
 * @typedef {object} Live
 * @property {any} [data] the latest answer to this request
 * @property {any} [shown] the same or, until there is one, the answer to the request before it
 * @property {Error} [error] why the latest attempt failed
 */

/**
 * @param {string | null} name of the API's route; null to ask nothing
 * @param {import("./api.js").Query} query
 * @param {boolean} [repeat] false for what does not change
 * @param {unknown} [stamp] it is read again whenever this changes
 * @returns {Live}
 */
export function useLive(name, query, repeat = true, stamp = null) {
  const path = name && name + queryString(query);
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    if (!path) {
      return undefined;
    }
    let wanted = true;
    let last;
    const step = async () => {
      const text = await (await call(path)).text();
      const changed = text !== last;
      last = text;
      if (changed && wanted) {
        setAnswer({ path, data: JSON.parse(text) });
      }
      return !repeat ? "done" : changed ? "changed" : "same";
    };
    const stop = poll(step, (error) => {
      last = undefined;
      setAnswer((old) => ({ path, error, data: old.path === path ? old.data : undefined }));
    });
    return () => {
      wanted = false;
      stop();
    };
  }, [path, repeat, stamp]);
  return answer.path === path ? { ...answer, shown: answer.data } : { shown: answer.data };
}
