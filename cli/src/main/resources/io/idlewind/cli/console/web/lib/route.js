// The address holds all that a view shows, so that any view can be linked to.
import { queryString } from "./api.js";
import { store } from "./view.js";

/** @typedef {Partial<Record<"dag" | "view" | "run" | "task" | "try" | "tab" | "until" | "runs" | "q" | "tag" | "show" | "around", string>>} Route */

const read = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {import("./view.js").Store<Route>} */
export const route = store(read());

/** @type {(to: Route) => string} */
export const href = (to) => `/${queryString(to)}`;

/** The present route with some changes. A try is of one task in one run, so it does not carry over to another. */
export function here(/** @type {Route} */ changes) {
  const moves = "run" in changes || "task" in changes;
  return { ...route.get(), ...(moves && { try: null }), ...changes };
}

/** @type {(address: string, replace: boolean) => void} */
function visit(address, replace) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  route.set(read());
}

/** @type {(to: Route, replace?: boolean) => void} */
export const go = (to, replace = false) => visit(href(to), replace);

addEventListener("popstate", () => route.set(read()));
addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='/']")?.getAttribute("href");
  if (address && !event.defaultPrevented && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    visit(address, false);
  }
});
