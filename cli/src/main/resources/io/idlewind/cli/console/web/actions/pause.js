// Pausing and unpausing a DAG.
import { moment } from "../lib/time.js";
import { counted, html } from "../lib/view.js";
import { Action, Some } from "./action.js";

export function Pause({ dag, onClose }) {
  const verb = dag.state === "paused" ? "Unpause" : "Pause";
  const schedule = ({ due, due_at_least: atLeast, next_run: next }) =>
    dag.state !== "paused"
      ? "No run or task will start until it is unpaused. Tasks that are running go on."
      : due > 0
        ? `${atLeast ? "At least " : ""}${counted(due, "run")} will start for past slots, from that due at ${moment(next)}.`
        : next
          ? `The next run is due at ${moment(next)}.`
          : "No scheduled run is due.";
  const preview = (answer) => html`<p>${schedule(answer)}</p>
    ${
      answer.runs.length > 0 &&
      html`<p>${counted(answer.runs.length, "unfinished run")} will ${dag.state === "paused" ? "go on" : "be held"}:</p>
      <${Some} items=${answer.runs} item=${(id) => id} />`
    }`;
  return html`<${Action}
    title="${verb} ${dag.dag_id}"
    name="pause"
    request=${{ dag: dag.dag_id, paused: dag.state !== "paused" }}
    preview=${preview}
    verb=${() => verb}
    onClose=${onClose}
  />`;
}
