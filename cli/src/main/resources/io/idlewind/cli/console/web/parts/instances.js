// Task instances as links to their logs.
import { here, href } from "../lib/route.js";
import { took } from "../lib/time.js";
import { html } from "../lib/view.js";
import { Mark } from "./bits.js";

export const Instances = ({ runId, instances }) =>
  html`<ul class="list">
    ${instances.map(
      (task) => html`<li>
        <a href=${href(here({ run: runId, task: task.task_id, tab: null }))}>
          <span class="line">
            <${Mark} state=${task.state} /><b class="cut">${task.task_id}</b><span class="cut grow">${task.label}</span>
            <span class="dim">${task.try_number > 1 && `try ${task.try_number} · `}${took(task)}</span>
          </span>
          ${task.reason && html`<p class="reason">${task.reason}</p>`}
        </a>
      </li>`,
    )}
  </ul>`;
