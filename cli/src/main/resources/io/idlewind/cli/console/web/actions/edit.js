// Clearing and marking tasks, and cancelling a run.
import { go, here } from "../lib/route.js";
import { nameOf } from "../lib/states.js";
import { counted, html } from "../lib/view.js";
import { Mark } from "../parts/bits.js";
import { Action, Check, Field, Some, useForm } from "./action.js";

const task = ({ task_id: id, state }) =>
  html`<${Mark} state=${state} /><span class="cut grow">${id}</span><span class="dim">${nameOf(state)}</span>`;

/** @type {(fate: string) => (preview: any) => unknown} */
const touched = (fate) => (preview) =>
  preview.total === 0
    ? html`<p>No task would change.</p>`
    : html`<p>${counted(preview.total, "task")} ${fate}</p>
        <${Some} items=${preview.tasks} total=${preview.total} item=${task} />`;

const Reach = ({ bind }) =>
  html`<${Check} label="Downstream" ...${bind("downstream")} /><${Check} label="Upstream" ...${bind("upstream")} />`;

// Whoever clears a failure has usually just deployed its fix, so that is what runs unless they say otherwise.
export function Clear({ dag, runId, task: taskId, failed = false, onClose }) {
  const [form, bind] = useForm({ downstream: true, upstream: false, failed_only: failed && !taskId, newest: failed });
  return html`<${Action}
    title="Clear ${taskId ?? "the run"}"
    name="clear"
    request=${{ dag: dag.dag_id, run: runId, tasks: taskId ? [taskId] : [], ...form }}
    preview=${touched(`of run ${runId} will run again. Any that are running are stopped first.`)}
    verb=${({ total }) => total > 0 && `Clear ${counted(total, "task")}`}
    onDone=${() => go(here({ run: runId }), true)}
    onClose=${onClose}
  >
    <div class="checks">
      ${taskId && html`<${Reach} bind=${bind} />`}
      <${Check} label="Only what failed" ...${bind("failed_only")} />
      <${Check} label="Use the current version" ...${bind("newest")} />
    </div>
  <//>`;
}

export function MarkTasks({ dag, runId, task: taskId, onClose }) {
  const [form, bind] = useForm({ state: "success", downstream: false, upstream: false });
  return html`<${Action}
    title="Mark ${taskId}"
    name="mark"
    request=${{ dag: dag.dag_id, run: runId, tasks: [taskId], ...form }}
    preview=${touched(`of run ${runId} will be marked ${form.state}, and stopped if running. Tasks that a failure here held back are let go.`)}
    verb=${({ total }) => total > 0 && `Mark ${counted(total, "task")} ${form.state}`}
    onClose=${onClose}
  >
    <${Field} label="As">
      <select ...${bind("state")}>${["success", "failed", "skipped"].map((state) => html`<option>${state}</option>`)}</select>
    <//>
    <div class="checks"><${Reach} bind=${bind} /></div>
  <//>`;
}

export const Cancel = ({ dag, runId, onClose }) =>
  html`<${Action}
    title="Cancel the run"
    name="cancel"
    request=${{ dag: dag.dag_id, run: runId }}
    preview=${touched(`of run ${runId} will be stopped or skipped, and the run fails. Teardowns still run, unless you cancel a second time.`)}
    verb=${({ ended }) => !ended && "Cancel the run"}
    onClose=${onClose}
  />`;
