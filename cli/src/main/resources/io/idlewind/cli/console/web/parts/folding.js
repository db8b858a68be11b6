// The buttons that fold and unfold groups.
import { html } from "../lib/view.js";

export const Caret = ({ id, folds }) =>
  html`<button class="caret" aria-label="Unfold ${id}" aria-expanded=${folds.isOpen(id)} onClick=${() => folds.toggle(id)} />`;

export const FoldAll = ({ grid, folds }) =>
  grid.groups.length > 0 &&
  html`<button onClick=${() => folds.setAll(true)}>Unfold all</button><button onClick=${() => folds.setAll(false)}>Fold all</button>`;
