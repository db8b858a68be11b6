// Keyboard shortcuts.
import { useEffect, useRef } from "./view.js";

/**
 * Binds keys for as long as the component is shown, except in a field or under a dialog.
 * @param {Record<string, (() => void) | false | undefined>} bindings by `KeyboardEvent.key`
 */
export function useKeys(bindings) {
  const latest = useRef(bindings);
  latest.current = bindings;
  useEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const action = latest.current[event.key];
      const typing = event.target.matches("input, textarea, select");
      const scrolling = event.key.startsWith("Arrow") && event.target.matches("[tabindex='0']");
      const taken = typing || scrolling || (event.key === "Enter" && event.target.matches("a, button, summary"));
      if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) {
        return;
      }
      if (typing && event.key === "Escape") {
        event.target.blur();
      } else if (action && !taken) {
        event.preventDefault();
        action();
      }
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
