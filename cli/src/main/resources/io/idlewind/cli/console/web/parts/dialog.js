// A modal dialog. The browser keeps the focus inside it and closes it on Escape.
import { html, useLayoutEffect, useRef } from "../lib/view.js";

export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${onClose}>
    <h2>${title}</h2>
    ${children}
  </dialog>`;
}
