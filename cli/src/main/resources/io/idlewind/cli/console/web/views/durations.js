// How long recent runs took, or the chosen task in them.
import { useLive } from "../lib/live.js";
import { go, here, href } from "../lib/route.js";
import { nameOf } from "../lib/states.js";
import { duration, elapsed, moment, ticks, took } from "../lib/time.js";
import { html } from "../lib/view.js";
import { Mark, Pending } from "../parts/bits.js";

const DATES_SHOWN = 5;

/** @param {import("./dag.js").Scene} props */
export function Durations({ dag, grid, tree, run: chosen, task }) {
  const row = tree.byId.get(task);
  const taskId = row && !row.children ? task : "";
  const news = grid.runs.map((run) => run.end_date).join();
  const { data, error } = useLive("durations", { dag: dag.dag_id, task: taskId }, false, news);
  const runs = data?.runs.toReversed() ?? [];
  const successes = runs
    .filter((run) => run.state === "success" && run.start_date)
    .map(elapsed)
    .sort((one, other) => one - other);
  const median = (successes[(successes.length - 1) >> 1] + successes[successes.length >> 1]) / 2;
  const top = 1.05 * Math.max(1, ...runs.map(elapsed));
  const percent = (millis) => `${(100 * millis) / top}%`;

  const column = (run, index) => html`<a
    class="is-${run.state} ${run.run_id === chosen?.run_id && "current"}"
    href=${href(here({ run: run.run_id }))}
    title=${[moment(run.logical_date), nameOf(run.state ?? "none"), took(run)].join("\n")}
  >
    <span class="bar" style=${{ height: percent(elapsed(run)) }} />
    ${run.state && run.state !== "success" && html`<${Mark} state=${run.state} />`}
    ${index % Math.ceil(runs.length / DATES_SHOWN) === 0 && html`<small>${moment(run.logical_date)}</small>`}
  </a>`;
  return html`
    <div class="tools">
      <select aria-label="What to time" value=${taskId} onChange=${(event) => go(here({ task: event.target.value }))}>
        <option value="">The whole run</option>
        ${grid.tasks.map(({ task_id: id }) => html`<option value=${id}>${id}</option>`)}
      </select>
      <span class="dim">
        ${successes.length > 0 && `Successes: median ${duration(median)}, fastest ${duration(successes[0])}, slowest ${duration(successes.at(-1))}.`}
        ${row?.mapped && " Bars are the slowest instance, of up to 25."}
      </span>
    </div>
    ${
      data
        ? html`<div class="durations">
          ${ticks(top).map((tick) => html`<div class="rule" style=${{ bottom: percent(tick) }}><small>${tick ? duration(tick) : 0}</small></div>`)}
          ${runs.map(column)} ${successes.length > 1 && html`<div class="rule median" style=${{ bottom: percent(median) }} />`}
        </div>`
        : html`<${Pending} error=${error} />`
    }
  `;
}
