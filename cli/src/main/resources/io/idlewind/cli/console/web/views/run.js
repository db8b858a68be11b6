// The side panel for a run: why it stands as it does, what failed, and its dates.
import { Cancel, Clear } from "../actions/edit.js";
import { useKeys } from "../lib/keys.js";
import { useLive } from "../lib/live.js";
import { go, here, href } from "../lib/route.js";
import { hasEnded, inWords, stateOfRun } from "../lib/states.js";
import { moment, took } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Callbacks, Facts, Failure, Pending, State, Time, Why } from "../parts/bits.js";
import { Instances } from "../parts/instances.js";
import { shortVersion } from "./source.js";

export function Run({ dag, runId, counts, stamp }) {
  const { data: run, error } = useLive("run", { dag: dag.dag_id, run: runId }, true, stamp);
  const [Action, setAction] = useState(null);
  const ask = (action) => () => setAction(() => action);
  useKeys({
    c: run && ask(Clear),
    x: run && !hasEnded(run) && ask(Cancel),
    f: run?.failures[0] && (() => go(here({ run: runId, task: run.failures[0].task_id, tab: null }))),
  });
  if (!run) {
    return html`<${Pending} error=${error} />`;
  }

  const time = (at) => at && html`<${Time} at=${at} />`;
  const facts = {
    "Run id": html`<code>${run.run_id}</code>`,
    Type: run.run_type.replace("_", " "),
    Tasks: counts && inWords(counts),
    "Data interval":
      run.data_interval_start !== run.data_interval_end &&
      `${moment(run.data_interval_start)} to ${moment(run.data_interval_end)}`,
    Due: time(run.run_after),
    Started: time(run.start_date),
    Ended: time(run.end_date),
    Version: html`<a href=${href(here({ view: "source", run: runId }))}><code>${shortVersion(run.version)}</code></a>
      ${run.version !== dag.version && " (not the current one)"}`,
  };
  const triggered = (other) =>
    html`<li><a class="cut" href=${href({ dag: other.dag_id, run: other.run_id })}>${other.dag_id} <span class="dim">${other.run_id}</span></a></li>`;
  return html`
    <header class="panel">
      <h2>Run of ${moment(run.logical_date)}</h2>
      <div class="line">
        <${State} state=${stateOfRun(run)} /><span class="dim grow">${took(run)}</span>
        ${!hasEnded(run) && html`<button onClick=${ask(Cancel)}>Cancel run</button>`}
        <button onClick=${ask(Clear)}>Clear</button>
      </div>
    </header>
    <div class="scroll">
      <${Failure} error=${error} />
      ${run.late && html`<p class="notice late">This run is late: ${run.late}.</p>`}
      ${stateOfRun(run) !== "success" && html`<${Why} why=${run.why} bad=${run.run_state === "failed" || run.failed_tasks > 0} />`}
      ${
        run.failures.length > 0 &&
        html`<h3>Failed tasks${run.failed_tasks > run.failures.length && `: the first ${run.failures.length} of ${run.failed_tasks}`}</h3>
        <${Instances} runId=${runId} instances=${run.failures} />`
      }
      <${Facts} of=${facts} />
      ${run.conf && html`<h3>Conf</h3><pre>${run.conf}</pre>`}
      ${run.callbacks.length > 0 && html`<h3>Callbacks</h3><${Callbacks} callbacks=${run.callbacks} />`}
      ${run.triggered_runs.length > 0 && html`<h3>Runs that it started</h3><ul class="list">${run.triggered_runs.map(triggered)}</ul>`}
    </div>
    ${Action && html`<${Action} dag=${dag} runId=${runId} failed=${run.failed_tasks > 0} onClose=${ask(null)} />`}
  `;
}
