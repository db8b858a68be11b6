// Starting and cancelling a backfill.
import { moment } from "../lib/time.js";
import { counted, html } from "../lib/view.js";
import { Mark } from "../parts/bits.js";
import { Action, Field, Some, useForm } from "./action.js";

const FATES = { run: "new run", rerun: "cleared and run again", keep: "keeps its run" };

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

export function Backfill({ dag, onClose }) {
  const [form, bind] = useForm({ from: daysAgo(7), to: daysAgo(1), rerun: "none", concurrency: "10", conf: "" });
  const slot = (each) =>
    html`<${Mark} state=${each.run_state ?? "none"} /><span class="grow">${moment(each.logical_date)}</span><span class="dim">${FATES[each.action]}</span>`;
  const preview = ({ total, to_run: toRun, slots }) =>
    html`<p>
        ${counted(total, "slot")} in this range; ${toRun.toLocaleString("en")} to run.
        ${dag.state === "paused" && " The DAG is paused, so they wait until it is unpaused."}
      </p>
      <${Some} items=${slots} total=${total} item=${slot} />`;
  const hint = `A logical date in ${dag.timezone}, included`;
  return html`<${Action}
    title="Backfill ${dag.dag_id}"
    name="backfill"
    request=${form.from && form.to ? { dag: dag.dag_id, ...form, conf: form.conf.trim() || "{}" } : null}
    preview=${preview}
    verb=${({ to_run: toRun }) => toRun > 0 && `Backfill ${counted(toRun, "run")}`}
    onClose=${onClose}
  >
    <div class="pair">
      <${Field} label="From" hint=${hint}><input ...${bind("from")} /><//>
      <${Field} label="To" hint=${hint}><input ...${bind("to")} /><//>
      <${Field} label="Where a slot has a run">
        <select ...${bind("rerun")}>
          <option value="none">Keep it</option>
          <option value="failed">Run it again if it failed</option>
          <option value="all">Run it again</option>
        </select>
      <//>
      <${Field} label="Runs at a time"><input type="number" min="1" ...${bind("concurrency")} /><//>
    </div>
    <${Field} label="Conf"><input class="code" placeholder="{}" ...${bind("conf")} /><//>
  <//>`;
}

export const CancelBackfill = ({ dag, backfill, onClose }) =>
  html`<${Action}
    title="Cancel the backfill"
    name="cancel-backfill"
    request=${{ dag: dag.dag_id, backfill: backfill.backfill_id }}
    preview=${({ runs }) =>
      html`<p>No more of its runs will start, and ${counted(runs.length, "run")} under way will be cancelled.</p>
        <${Some} items=${runs} item=${(id) => id} />`}
    verb=${() => "Cancel the backfill"}
    onClose=${onClose}
  />`;
