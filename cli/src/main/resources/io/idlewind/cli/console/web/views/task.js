// The side panel for a task instance, or for all those of a mapped task or a group.
import { Clear, MarkTasks } from "../actions/edit.js";
import { useKeys } from "../lib/keys.js";
import { useLive } from "../lib/live.js";
import { taskOf } from "../lib/outline.js";
import { here, href, route } from "../lib/route.js";
import { nameOf, worst } from "../lib/states.js";
import { took } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Callbacks, Counts, Facts, Failure, Mark, Pending, State, Tabs, Time, Why } from "../parts/bits.js";
import { Instances } from "../parts/instances.js";
import { Log } from "./log.js";

const TABS = { log: "Log", rendered: "Rendered", xcom: "XCom", callbacks: "Callbacks", details: "Details" };

export function Task({ dag, runId, stamp }) {
  const { task: taskId, try: wantedTry } = route.get();
  const address = { dag: dag.dag_id, run: runId, task: taskId };
  const { shown: task, error } = useLive("task", { ...address, try: wantedTry }, true, stamp);
  const [Action, setAction] = useState(null);
  const ask = (action) => () => setAction(() => action);
  useKeys({ c: task && ask(Clear), m: task && ask(MarkTasks) });

  const whole = taskOf(taskId);
  const failed = task?.state === "failed" || task?.counts?.failed;
  return html`
    <header class="panel">
      <a class="dim cut" href=${href(here({ run: runId, task: null }))}>‹ ${runId}</a>
      <h2 class="cut" title=${taskId}>
        ${whole === taskId ? taskId : html`<a href=${href(here({ task: whole }))}>${whole}</a>${taskId.slice(whole.length)} ${task?.label}`}
      </h2>
      ${
        task &&
        html`<div class="line">
        ${task.counts ? html`<${Counts} counts=${task.counts} />` : html`<${State} state=${task.state} />`}
        <span class="dim grow">${took(task)}</span>
        <button onClick=${ask(MarkTasks)}>Mark</button>
        <button onClick=${ask(Clear)}>Clear</button>
      </div>`
      }
      ${task && (task.state ?? worst(task.counts)) !== "success" && html`<${Why} why=${task.why} bad=${failed} />`}
      <${Failure} error=${error} />
    </header>
    ${task && (task.instances ? html`<${Several} task=${task} runId=${runId} />` : html`<${One} task=${task} address=${address} />`)}
    ${Action && html`<${Action} dag=${dag} runId=${runId} task=${taskId} failed=${Boolean(failed)} onClose=${ask(null)} />`}
  `;
}

function Several({ task, runId }) {
  const total = Object.values(task.counts).reduce((sum, count) => sum + count, 0);
  return html`<div class="scroll">
    <h3>${total > task.instances.length ? `${task.instances.length} of ${total} instances, failures first` : "Instances"}</h3>
    <${Instances} runId=${runId} instances=${task.instances} />
  </div>`;
}

function One({ task, address }) {
  const { tab: wanted, try: wantedTry } = route.get();
  const tab = Object.hasOwn(TABS, wanted) ? wanted : "log";
  const number = Number(wantedTry ?? task.try_number);
  const attempt = task.tries.find((each) => each.try_number === number);
  const query = { ...address, try: number };

  const link = (each) => html`<a
    href=${href(here({ try: each.try_number === task.try_number ? null : each.try_number }))}
    aria-current=${each === attempt}
    title=${[nameOf(each.state), each.reason].filter(Boolean).join(": ")}
  ><${Mark} state=${each.state} />Try ${each.try_number}</a>`;
  const views = {
    log: () =>
      attempt ? html`<${Log} key=${number} query=${query} />` : note("It has not run, so it has no log."),
    rendered: () =>
      values(
        Object.entries(task.rendered ?? {}),
        attempt ? "None of its fields holds a template." : "Its fields are rendered when it starts.",
      ),
    xcom: () =>
      attempt
        ? html`<${XCom} query=${query} stamp=${attempt.state} />`
        : note("It has not run, so it has no XCom."),
    callbacks: () =>
      task.callbacks.length
        ? html`<div class="scroll"><${Callbacks} callbacks=${task.callbacks} /></div>`
        : note("No callback has been due for it."),
    details: () => html`<${Details} task=${task} attempt=${attempt} />`,
  };
  return html`
    <${Tabs} name="tab" current=${tab} labels=${TABS} />
    ${task.tries.length > 1 && html`<div class="tools"><nav class="segments" aria-label="Tries">${task.tries.map(link)}</nav></div>`}
    ${views[tab]()}
  `;
}

const note = (words) => html`<p class="scroll dim">${words}</p>`;

const values = (entries, ifNone) =>
  entries.length
    ? html`<div class="scroll values">${entries.map(([name, text]) => html`<h3>${name}</h3><pre>${text}</pre>`)}</div>`
    : note(ifNone);

function XCom({ query, stamp }) {
  const { data, error } = useLive("xcom", query, false, stamp);
  if (!data) {
    return html`<${Pending} error=${error} />`;
  }
  const elsewhere = html`<span class="dim">Too large to show here; <code>idlewind status --json</code> prints it.</span>`;
  const entries = data.xcom.map(({ key, json }) => [key, json ?? elsewhere]);
  return values(
    data.left_out ? [...entries, [`${data.left_out} more`, elsewhere]] : entries,
    "This try has pushed no XCom.",
  );
}

function Details({ task, attempt = {} }) {
  const { definition } = task;
  const facts = {
    Started: attempt.start_date && html`<${Time} at=${attempt.start_date} />`,
    Ended: attempt.end_date && html`<${Time} at=${attempt.end_date} />`,
    Took: took(attempt),
    Reason: attempt.reason,
    Operator: definition.operator,
    Owner: definition.owner,
    "Trigger rule": definition.trigger_rule,
    Retries: definition.retries,
    Pool: definition.pool,
    After:
      definition.upstream.length > 0 &&
      definition.upstream.map((id) => html`<a class="tag" href=${href(here({ task: id }))}>${id}</a> `),
    Outlets: definition.outlets.join(", "),
  };
  return html`<div class="scroll">
    ${task.state === "success" && html`<${Why} why=${task.why} />`}
    <${Facts} of=${facts} />
    ${definition.doc && html`<pre>${definition.doc}</pre>`}
  </div>`;
}
