// The keys, and what the marks mean.
import { STATES } from "../lib/states.js";
import { html } from "../lib/view.js";
import { State } from "../parts/bits.js";
import { Dialog } from "../parts/dialog.js";

const KEYS = [
  ["/", "Search"],
  ["j k", "Next or previous DAG or task"],
  ["← →", "Earlier or later run"],
  ["Enter", "Open the DAG; fold or unfold the group"],
  ["f", "Go to the run's first failed task"],
  ["Esc", "From the task back to its run"],
  ["1 2 3 4 5", "Grid, graph, timeline, durations, source"],
  ["t b p", "Trigger, backfill, pause"],
  ["c m x", "Clear, mark, cancel"],
  ["+ - 0", "Zoom in, out, to fit"],
  ["w", "Widen the side panel"],
  ["h a", "All DAGs; the map"],
  ["u d", "UTC or local time; light or dark"],
];

export const Help = ({ onClose }) =>
  html`<${Dialog} title="Keys and states" onClose=${onClose}>
    <div class="help">
      <dl class="facts">
        ${KEYS.map(([keys, does]) => html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`)}
      </dl>
      <div class="stack">
        ${[...Object.values(STATES), "tainted"].map((state) => html`<${State} state=${state} />`)}
        <span class="state"><i class="mark success repeated" />took more than one try</span>
      </div>
    </div>
    <footer><button onClick=${onClose}>Close</button></footer>
  <//>`;
