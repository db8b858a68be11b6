// A DAG's tasks and dependencies, in the states that the chosen run has them.
import { useLive } from "../lib/live.js";
import { countsOf } from "../lib/outline.js";
import { go, here, href } from "../lib/route.js";
import { worst } from "../lib/states.js";
import { html } from "../lib/view.js";
import { Counts, Mark, Pending } from "../parts/bits.js";
import { Canvas, placed } from "../parts/canvas.js";
import { Caret, FoldAll } from "../parts/folding.js";

/** @param {import("./dag.js").Scene} props */
export function Graph({ dag, grid, tree, run, task, folds }) {
  const groups = grid.groups.map((group) => group.group_id);
  const open = groups.filter(folds.isOpen);
  // The layout depends only on the version, so runs of the current one share an answer.
  const query = {
    dag: dag.dag_id,
    run: run?.version === dag.version ? null : run?.run_id,
    open: open.length === groups.length ? "*" : open.join(),
  };
  const { shown: drawing, error } = useLive("graph", query, false, dag.version);
  if (!drawing || error) {
    return html`<${Pending} error=${error} />`;
  }

  const countsIn = (box) => (run && tree.byId.has(box.id) ? countsOf(grid, run, tree.byId.get(box.id)) : {});
  const to = (box) => here({ run: run?.run_id, task: box.id });

  function draw(box) {
    const counts = countsIn(box);
    const state = worst(counts) ?? "none";
    const isGroup = box.kind.endsWith("group");
    const summed = run && (isGroup || run.mapped[box.id]);
    return html`<div key=${box.key} class="box ${box.kind} is-${state} ${box.id === task && "current"}" style=${placed(box)}>
      <${Mark} state=${state} />
      <a href=${href(to(box))} title=${box.id} draggable=${false}>${box.label}</a>
      <small>${summed ? html`<${Counts} counts=${counts} />` : box.detail}</small>
      ${isGroup && html`<${Caret} id=${box.id} folds=${folds} />`}
    </div>`;
  }

  return html`<${Canvas}
    drawing=${drawing}
    box=${draw}
    current=${drawing.boxes.find((box) => box.id === task)?.key}
    start=${drawing.boxes.find((box) => box.kind !== "open_group" && countsIn(box).failed)?.key}
    onFind=${(box) => go(to(box))}
  >
    <${FoldAll} grid=${grid} folds=${folds} />
  <//>`;
}
