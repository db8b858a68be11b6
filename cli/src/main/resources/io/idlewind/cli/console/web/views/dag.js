// One DAG: its heading, one of its views, and beside that the chosen run or task.
import { Backfill, CancelBackfill } from "../actions/backfill.js";
import { Pause } from "../actions/pause.js";
import { Trigger } from "../actions/trigger.js";
import { useKeys } from "../lib/keys.js";
import { useLive } from "../lib/live.js";
import { ancestors, countsOf, outline, taskOf } from "../lib/outline.js";
import { go, here, route } from "../lib/route.js";
import { moment, relative } from "../lib/time.js";
import { html, useMemo, useState, useStore } from "../lib/view.js";
import { Empty, Failure, Pending, Switch, Tabs, Why } from "../parts/bits.js";
import { Durations } from "./durations.js";
import { Graph } from "./graph.js";
import { Grid } from "./grid.js";
import { Run } from "./run.js";
import { Source } from "./source.js";
import { Task } from "./task.js";
import { Timeline } from "./timeline.js";

const VIEWS = { grid: Grid, graph: Graph, timeline: Timeline, durations: Durations, source: Source };
const LABELS = { grid: "Grid", graph: "Graph", timeline: "Timeline", durations: "Durations", source: "Source" };
const PAGES = [25, 50, 100];
const MOST_TASKS_UNFOLDED = 60;

/**
 * What every view of a DAG is given.
 * @typedef {object} Scene
 * @property {any} dag the API's `dag`
 * @property {any} grid the API's `grid`
 * @property {ReturnType<typeof outline>} tree
 * @property {any} [run] the chosen one of the grid's runs
 * @property {string} [task] the id of the chosen task or group
 * @property {{isOpen: (id: string) => boolean, toggle: (id: string) => void, setAll: (open: boolean) => void}} folds
 */

export function Dag() {
  const { dag: dagId, view: wanted, run: runId, task, until, runs } = useStore(route);
  const view = Object.hasOwn(VIEWS, wanted) ? wanted : "grid";
  const { data: dag, error } = useLive("dag", { dag: dagId });
  const { grid, error: gridError } = useGrid(dagId, until, Number(runs ?? PAGES[0]), runId);
  const tree = useMemo(() => grid && outline(grid), [grid]);
  const folds = useFolds(grid, tree, taskOf(task));
  const [dialog, setDialog] = useState(null);
  const [wide, setWide] = useState(false);

  const run = grid && chosenRun(grid, runId);
  const step = (by) => () => {
    const next = grid?.runs[grid.runs.indexOf(run) + by];
    return next && go(here({ run: next.run_id }), true);
  };
  const ask = (Action, props) => () => setDialog({ Action, props });
  useKeys({
    ...Object.fromEntries(Object.keys(VIEWS).map((name, index) => [index + 1, () => go(here({ view: name }))])),
    ArrowLeft: step(1),
    ArrowRight: step(-1),
    Escape: task && (() => go(here({ task: null }))),
    t: dag && ask(Trigger),
    b: dag?.repeats && ask(Backfill),
    p: dag && dag.state !== "undeployed" && ask(Pause),
    w: () => setWide(!wide),
  });

  if (!dag || !grid) {
    return html`<${Pending} error=${error ?? gridError} />`;
  }
  const needsRun = view === "grid" || view === "timeline" || view === "durations";
  const shownId = run?.run_id ?? runId;
  return html`
    <div class="heading">
      <${Switch} dag=${dag} onClick=${ask(Pause)} />
      <h1 class="cut" title=${dag.dag_id}>${dag.name ?? dag.dag_id}</h1>
      ${dag.state === "paused" && html`<span class="tag warn">paused</span>`}
      <span class="dim cut grow" title=${[dag.description, dag.why.sentence].filter(Boolean).join("\n")}>
        ${[dag.schedule_in_words, dag.next_run && `next ${relative(dag.next_run)}`, dag.description].filter(Boolean).join(" · ")}
      </span>
      ${dag.repeats && html`<button onClick=${ask(Backfill)}>Backfill</button>`}
      <button class="primary" onClick=${ask(Trigger)}>Trigger</button>
    </div>
    <${Failure} error=${error ?? gridError} />
    ${dag.backfills.map((backfill) => html`<${Progress} backfill=${backfill} onCancel=${ask(CancelBackfill, { backfill })} />`)}
    <div class="split ${wide && "wide"} ${task && shownId && "with-task"}">
      <section class="pane">
        <${Tabs} name="view" current=${view} labels=${LABELS} />
        ${
          needsRun && grid.runs.length === 0
            ? html`<${Empty} title="No runs yet" /><div class="narrow"><${Why} why=${dag.why} /></div>`
            : html`<${VIEWS[view]} dag=${dag} grid=${grid} tree=${tree} run=${run} task=${taskOf(task)} folds=${folds} pages=${PAGES} />`
        }
      </section>
      ${
        shownId &&
        html`<aside class="pane">
        <button class="quiet widen" title="Widen or narrow this panel (w)" onClick=${() => setWide(!wide)}>${wide ? "⇥" : "⇤"}</button>
        <${task ? Task : Run} key=${[shownId, task].join()} dag=${dag} runId=${shownId} counts=${run && countsOf(grid, run, { tasks: grid.tasks.keys() })} stamp=${JSON.stringify(run)} />
      </aside>`
      }
    </div>
    ${dialog && html`<${dialog.Action} dag=${dag} ...${dialog.props} onClose=${() => setDialog(null)} />`}
  `;
}

/** As on the command line, a run that is really named "latest" comes before the latest one. */
const chosenRun = (grid, runId) =>
  grid.runs.find((run) => run.run_id === runId) ?? (!runId || runId === "latest" ? grid.runs[0] : undefined);

/** The page of runs asked for or, if the chosen run is not among them, the page that ends with it. */
function useGrid(dag, until, limit, runId) {
  const page = useLive("grid", { dag, until, limit });
  const elsewhere = runId && page.data && !page.data.runs.some((run) => run.run_id === runId);
  const other = useLive(elsewhere ? "grid" : null, { dag, until: runId, limit });
  return { grid: (elsewhere && other.shown) || page.shown, error: page.error };
}

/** Groups start folded in a large DAG. Those around the chosen task are open. */
function useFolds(grid, tree, task) {
  const [choices, setChoices] = useState({ all: null, each: new Map() });
  const around = ancestors(tree?.byId.get(task)).map((row) => row.id);
  const isOpen = (id) =>
    around.includes(id) || (choices.each.get(id) ?? choices.all ?? grid.tasks.length <= MOST_TASKS_UNFOLDED);
  return {
    isOpen,
    toggle(id) {
      setChoices({ ...choices, each: new Map(choices.each).set(id, !isOpen(id)) });
      if (around.includes(id)) {
        go(here({ task: id }), true);
      }
    },
    setAll(open) {
      setChoices({ all: open, each: new Map() });
      if (!open && around.length > 0) {
        go(here({ task: around.at(-1) }), true);
      }
    },
  };
}

function Progress({ backfill, onCancel }) {
  const done = backfill.succeeded + backfill.failed + backfill.kept;
  return html`<div class="heading backfill">
    <span>Backfill from ${moment(backfill.from)} to ${moment(backfill.to)}</span>
    <progress max=${backfill.total} value=${done} />
    <span class="dim grow">${done} of ${backfill.total}${backfill.failed > 0 && `, ${backfill.failed} failed`}</span>
    <button onClick=${onCancel}>Cancel backfill</button>
  </div>`;
}
