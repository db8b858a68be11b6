// The file that the chosen run was made from, and the DAG's other versions.
import { useLive } from "../lib/live.js";
import { here, href, route } from "../lib/route.js";
import { moment } from "../lib/time.js";
import { counted, html, useMemo } from "../lib/view.js";
import { Empty, Pending } from "../parts/bits.js";
import { Rows } from "../parts/rows.js";

const NAMES_LISTED = 5;

/** @type {(version: string) => string} */
export const shortVersion = (version) => version.slice(0, 8);

/** @param {import("./dag.js").Scene} props */
export function Source({ dag }) {
  const { run } = route.get();
  const { shown: source, error } = useLive("source", { dag: dag.dag_id, run }, false, dag.version);
  const { data: history } = useLive("versions", { dag: dag.dag_id }, false, dag.version);
  const lines = useMemo(
    () =>
      source?.text
        ?.replace(/^\uFEFF/, "")
        .trimEnd()
        .split(/\r\n?|\n/),
    [source],
  );
  if (!source || error) {
    return html`<${Pending} error=${error} />`;
  }

  const change = (sign, ids) =>
    ids.length > 0 &&
    ` · ${sign} ${ids.slice(0, NAMES_LISTED).join(", ")}${ids.length > NAMES_LISTED ? ` and ${ids.length - NAMES_LISTED} more` : ""}`;
  const version = (each) => html`<a
    class="line ${each.version === source.version && "current"}"
    href=${href(here({ run: each.current ? null : each.last_run_id, task: null }))}
  >
    <code>${shortVersion(each.version)}</code>
    ${each.current && html`<span class="tag">current</span>`}
    <span class="dim cut">
      ${each.runs ? `${counted(each.runs, "recent run")} since ${moment(each.first_used)}` : "no runs yet"}
      ${change("adds", each.added)}${change("removes", each.removed)}
    </span>
  </a>`;
  const row = (text, index) =>
    html`<div class="row ${index + 1 === source.line && "current"}">
      <span class="number">${index + 1}</span><span class=${/^\s*#/.test(text) && "dim"}>${text}</span>
    </div>`;
  return html`
    <nav class="versions" aria-label="Versions">${history?.versions.map(version)}</nav>
    ${dag.doc && html`<details class="doc"><summary>Documentation</summary><pre>${dag.doc}</pre></details>`}
    ${
      lines
        ? html`<${Rows} name="source" items=${lines} height=${19} current=${source.line - 1} head=${html`<div class="row">${source.file}</div>`} row=${row} />`
        : html`<${Empty} title="No source to show">The text of <code>${source.file}</code> was not deployed with the DAG.<//>`
    }
  `;
}
