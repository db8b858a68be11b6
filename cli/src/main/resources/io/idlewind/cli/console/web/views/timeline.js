// Where a run's time went: for each task, waiting to start, earlier tries, and running.
import { useLive } from "../lib/live.js";
import { here, href, route } from "../lib/route.js";
import { hasEnded } from "../lib/states.js";
import { duration, stamp, ticks } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Mark, matches, Pending, Search } from "../parts/bits.js";
import { Rows } from "../parts/rows.js";

const PARTS = {
  waiting: "waiting to start",
  retrying: "earlier tries and their delays",
  sensing: "sensor waiting",
  working: "running",
};

/** @returns {{kind: string, from: number, to: number}[]} */
function partsOf(task, now) {
  const end = task.end_date ?? now;
  return [
    ["waiting", task.ready_date, task.first_start_date ?? end],
    ["retrying", task.first_start_date !== task.start_date && task.first_start_date, task.start_date],
    [task.sensor ? "sensing" : "working", task.start_date, end],
  ]
    .filter(([, from, to]) => from && to)
    .map(([kind, from, to]) => ({ kind, from: Number(new Date(from)), to: Number(new Date(to)) }));
}

/** @type {(parts: {from: number, to: number}[]) => number} */
const lengthOf = (parts) => parts.reduce((total, part) => total + part.to - part.from, 0);
const waits = (task) => task.parts.filter((part) => part.kind === "waiting");
const work = (task) => task.parts.filter((part) => part.kind !== "waiting");

/** Each gives a task's rank. What has not started stays last, in the order of the graph. */
const ORDERS = {
  "In order of start": (task) => task.parts[0]?.from ?? Number.MAX_SAFE_INTEGER,
  "Longest running first": (task) => -lengthOf(work(task)),
  "Longest waiting first": (task) => -lengthOf(waits(task)),
};

/** @param {import("./dag.js").Scene} props */
export function Timeline({ dag, run }) {
  // It reads every try, so it follows the grid's news rather than asking by itself.
  const news = run && JSON.stringify([run.states, run.mapped, run.end_date]);
  const { data, error } = useLive(run ? "timeline" : null, { dag: dag.dag_id, run: run?.run_id }, false, news);
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState(Object.keys(ORDERS)[0]);
  if (!data) {
    return html`<${Pending} error=${error} />`;
  }

  const now = hasEnded(data) ? data.end_date : Date.now();
  const tasks = data.tasks
    .filter((task) => matches(task.task_id, search))
    .map((task) => ({ ...task, parts: partsOf(task, now) }))
    .map((task) => ({ ...task, rank: ORDERS[order](task) }))
    .sort((one, other) => one.rank - other.rank);
  const parts = tasks.flatMap((task) => task.parts);
  const origin = Math.min(Number(new Date(now)), ...parts.map((part) => part.from));
  const span = Math.max(1, ...parts.map((part) => part.to - origin));
  const percent = (millis) => `${(100 * millis) / span}%`;
  const sum = (some) => (some.length ? duration(lengthOf(some)) : "");

  const bar = ({ kind, from, to }) =>
    html`<span class="part ${kind}" title="${PARTS[kind]}: ${duration(to - from)}" style=${{ left: percent(from - origin), width: percent(to - from) }} />`;
  const chosen = tasks.findIndex((task) => task.task_id === route.get().task);
  const row = (task, index) =>
    html`<a class="row is-${task.state} ${index === chosen && "current"}" href=${href(here({ run: data.run_id, task: task.task_id }))}>
      <span class="line"><${Mark} state=${task.state} /><span class="cut" title=${task.task_id}>${task.task_id}</span></span>
      <span class="track">${task.parts.map(bar)}</span>
      <span class="figure dim extra">${sum(waits(task))}</span>
      <span class="figure">${sum(work(task))}</span>
    </a>`;
  const head = html`<div class="row">
    <span class="cut" title=${stamp(origin)}>From ${stamp(origin).slice(11)}</span>
    <span class="track">${ticks(span * 0.93).map((tick) => html`<small style=${{ left: percent(tick) }}>${tick ? duration(tick) : 0}</small>`)}</span>
    <span class="figure extra">Waited</span><span class="figure">Ran</span>
  </div>`;
  return html`
    <div class="tools">
      <${Search} label="Filter tasks" value=${search} onChange=${setSearch} />
      <span class="dim grow cut">${data.left_out > 0 && `${data.left_out} more instances are not shown`}</span>
      <select aria-label="Order" value=${order} onChange=${(event) => setOrder(event.target.value)}>
        ${Object.keys(ORDERS).map((name) => html`<option>${name}</option>`)}
      </select>
    </div>
    <div class="tools legend extra is-success">
      ${Object.entries(PARTS).map(([kind, words]) => html`<span class="state dim"><span class="part ${kind}" />${words}</span>`)}
    </div>
    <${Rows} name="timeline" items=${tasks} height=${24} current=${chosen} head=${head} row=${row} />
  `;
}
