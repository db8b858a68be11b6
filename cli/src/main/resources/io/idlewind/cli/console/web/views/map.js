// How DAGs depend on each other and on assets.
import { useLive } from "../lib/live.js";
import { go, href, route } from "../lib/route.js";
import { stateOfRun } from "../lib/states.js";
import { html, useStore } from "../lib/view.js";
import { Empty, Mark, Pending } from "../parts/bits.js";
import { Canvas, placed } from "../parts/canvas.js";

const narrowedTo = (box) => ({ view: "map", around: box.key });

export function DagMap() {
  const { around } = useStore(route);
  const { data: drawing, error } = useLive("map", { around }, false);
  const { data: home } = useLive(drawing?.boxes.length ? "dags" : null, {});
  if (!drawing) {
    return html`<${Pending} error=${error} />`;
  }
  if (drawing.boxes.length === 0) {
    return html`<${Empty} title=${around ? "Nothing on the map has that name" : "No DAG depends on another"}>
      DAGs appear here when they update an asset, are scheduled on one, trigger another DAG or wait for one.
    <//>`;
  }
  const dags = new Map(home?.dags.map((dag) => [dag.dag_id, dag]));

  function draw(box) {
    const lineage = `Show only what leads to and from ${box.id}`;
    const chosen = box.key === around && "current";
    if (box.kind === "asset") {
      return html`<div key=${box.key} class="box asset ${chosen}" style=${placed(box)}>
        <a href=${href(narrowedTo(box))} title=${lineage} draggable=${false}>${box.label}</a><small>asset</small>
      </div>`;
    }
    const dag = dags.get(box.id);
    const state = dag?.runs[0] ? stateOfRun(dag.runs[0]) : "none";
    return html`<div key=${box.key} class="box is-${state} ${chosen}" style=${placed(box)}>
      <${Mark} state=${state} />
      <a href=${href({ dag: box.id })} title=${box.id} draggable=${false}>${box.label}</a>
      <small>${home && !dag ? "unknown DAG" : dag?.state === "paused" ? "DAG, paused" : "DAG"}</small>
      <a class="lineage" href=${href(narrowedTo(box))} title=${lineage} aria-label=${lineage} draggable=${false}>⇄</a>
    </div>`;
  }

  return html`<${Canvas} drawing=${drawing} box=${draw} current=${around} onFind=${(box) => go(narrowedTo(box))}>
    ${
      around
        ? html`<a class="button" href=${href({ view: "map" })}>Show the whole map</a>`
        : html`<span class="dim cut">Choose an asset, or a DAG's ⇄, to see only what leads to and from it.</span>`
    }
  <//>`;
}
