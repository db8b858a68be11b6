// How DAGs depend on each other and on assets.
import { useLive } from "../lib/live.js";
import { go, href } from "../lib/route.js";
import { stateOfRun } from "../lib/states.js";
import { html } from "../lib/view.js";
import { Empty, Mark, Pending } from "../parts/bits.js";
import { Canvas, placed } from "../parts/canvas.js";

export function DagMap() {
  const { data: drawing, error } = useLive("map", {}, false);
  const { data: home } = useLive(drawing?.boxes.length ? "dags" : null, {});
  if (!drawing) {
    return html`<${Pending} error=${error} />`;
  }
  if (drawing.boxes.length === 0) {
    return html`<${Empty} title="No DAG depends on another">
      DAGs appear here when they update an asset, are scheduled on one, trigger another DAG or wait for one.
    <//>`;
  }
  const dags = new Map(home?.dags.map((dag) => [dag.dag_id, dag]));

  function box(each) {
    if (each.kind === "asset") {
      return html`<div class="box asset" style=${placed(each)} title=${each.id}><b>${each.label}</b><small>asset</small></div>`;
    }
    const dag = dags.get(each.id);
    const state = dag?.runs[0] ? stateOfRun(dag.runs[0]) : "none";
    return html`<a class="box is-${state}" style=${placed(each)} title=${each.id} href=${href({ dag: each.id })} draggable=${false}>
      <${Mark} state=${state} /><b>${each.label}</b>
      <small>${home && !dag ? "unknown DAG" : dag?.state === "paused" ? "DAG, paused" : "DAG"}</small>
    </a>`;
  }

  return html`<${Canvas} drawing=${drawing} box=${box} onFind=${(found) => found.kind === "dag" && go({ dag: found.id })} />`;
}
