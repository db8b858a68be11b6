// Every DAG, under what needs attention now.
import { Pause } from "../actions/pause.js";
import { clamp, useKeys } from "../lib/keys.js";
import { useLive } from "../lib/live.js";
import { go, here, href, route } from "../lib/route.js";
import { hasEnded, nameOf, stateOfRun } from "../lib/states.js";
import { moment, relative, took } from "../lib/time.js";
import { counted, html, useMemo, useState, useStore } from "../lib/view.js";
import { Empty, Failure, Mark, matches, Pending, Search, Switch } from "../parts/bits.js";
import { Rows } from "../parts/rows.js";

const TROUBLES_LISTED = 4;
const FIRST_SCREEN = 20;

const FILTERS = {
  all: () => true,
  failing: (dag) => Boolean(failureOf(dag)),
  late: (dag) => Boolean(dag.late),
  running: (dag) => dag.active_runs > 0,
  paused: (dag) => dag.state === "paused",
};

/** The latest run to have ended, if it failed or hides a failure. */
function failureOf(dag) {
  const run = dag.runs.find(hasEnded);
  return run && stateOfRun(run) !== "success" ? run : null;
}

function troublesOf(dag) {
  const failure = failureOf(dag);
  const tasks = failure?.failed_tasks ? counted(failure.failed_tasks, "task") : "";
  return [
    failure && {
      dag,
      run: failure.run_id,
      state: stateOfRun(failure),
      words: failure.run_state === "success" ? `succeeded, but ${tasks} failed` : tasks ? `${tasks} failed` : "failed",
      at: failure.end_date,
    },
    dag.late && { dag, run: dag.late.run_id, state: "late", words: dag.late.reason },
  ].filter(Boolean);
}

/** The first reading of many DAGs is slow, so the top of the list comes ahead of the rest. */
function useDags() {
  const top = useLive("dags", { limit: FIRST_SCREEN }, false);
  const all = useLive(top.data || top.error ? "dags" : null, {});
  return {
    data: all.data ?? top.data,
    error: all.data || all.error ? all.error : top.error,
    partial: !all.data && top.data?.dags.length === FIRST_SCREEN,
  };
}

export function Home() {
  const { q = "", tag = "", show = "all" } = useStore(route);
  const { data, error, partial } = useDags();
  const [cursor, setCursor] = useState(-1);
  const [pausing, setPausing] = useState(null);
  const all = data?.dags ?? [];
  const tags = useMemo(() => [...new Set(all.flatMap((dag) => dag.tags))].sort(), [data]);
  const searched = all.filter(
    (dag) =>
      (!tag || dag.tags.includes(tag)) && matches([dag.dag_id, dag.name, dag.description, ...dag.tags].join(" "), q),
  );
  const dags = searched.filter(FILTERS[show] ?? FILTERS.all);

  const move = (by) => () => setCursor(clamp(cursor + by, 0, dags.length - 1));
  const open = (dag) => dag && go({ dag: dag.dag_id });
  useKeys({
    j: move(1),
    k: move(-1),
    ArrowDown: move(1),
    ArrowUp: move(-1),
    Enter: () => open(dags[cursor]),
    p: () => dags[cursor] && dags[cursor].state !== "undeployed" && setPausing(dags[cursor]),
  });

  if (!data) {
    return html`<${Pending} error=${error} />`;
  }
  const filter = ([name, test]) =>
    html`<a href=${href(here({ show: name === "all" ? null : name }))} aria-current=${name === show}>
      ${name} <span class="dim">${partial ? "…" : searched.filter(test).length}</span>
    </a>`;
  const head = html`<div class="row">
    <span /><span>DAG</span><span class="extra">Schedule</span><span class="extra">Next run</span>
    <span class="figure">Recent runs</span><span class="extra">Latest run</span>
  </div>`;
  const row = (dag, index) =>
    html`<${Row} key=${dag.dag_id} dag=${dag} current=${index === cursor} onPause=${() => setPausing(dag)} />`;
  return html`<div class="home">
    <${Failure} error=${error} />
    <${Problems} problems=${data.problems} />
    ${partial ? html`<p class="unread dim">Reading the other DAGs…</p>` : html`<${Troubles} troubles=${all.flatMap(troublesOf)} />`}
    ${
      all.length === 0
        ? html`<${Empty} title="No DAGs yet">
          Start a project with <code>idlewind init</code>, or publish yours with <code>idlewind deploy dags/</code>.
        <//>`
        : html`<div class="tools">
            <${Search} label="Search DAGs" value=${q} onChange=${(text) => go(here({ q: text }), true)} onEnter=${() => open(dags[0])} />
            <nav class="segments">${Object.entries(FILTERS).map(filter)}</nav>
            ${
              tags.length > 0 &&
              html`<select aria-label="Tag" value=${tag} onChange=${(event) => go(here({ tag: event.target.value }))}>
              <option value="">Any tag</option>
              ${tags.map((each) => html`<option value=${each}>${each}</option>`)}
            </select>`
            }
          </div>
          ${
            dags.length === 0 && !partial
              ? html`<${Empty} title="No DAG matches"><a href=${href({})}>Show them all</a><//>`
              : html`<${Rows} name="dags" items=${dags} height=${38} current=${cursor} head=${head} row=${row} />`
          }`
    }
    ${pausing && html`<${Pause} dag=${pausing} onClose=${() => setPausing(null)} />`}
  </div>`;
}

function Problems({ problems }) {
  const lines = new Map(problems.map((problem) => [[problem.file, problem.line, problem.message].join(), problem]));
  const errors = [...lines.values()].filter((problem) => problem.severity === "error").length;
  const summary = [errors && counted(errors, "error"), lines.size > errors && counted(lines.size - errors, "warning")];
  const line = ({ file, line: number, severity, message }) =>
    html`<li><code>${file}${number > 0 && `:${number}`}</code> ${severity === "warning" && "warning: "}${message}</li>`;
  return (
    lines.size > 0 &&
    html`<details class="notice problems ${errors && "bad"}" open=${errors > 0}>
      <summary>${summary.filter(Boolean).join(" and ")} in the DAG files</summary>
      <ul>${[...lines.values()].map(line)}</ul>
    </details>`
  );
}

function Troubles({ troubles }) {
  const newestFirst = troubles.toSorted((one, other) => (other.at ?? "9").localeCompare(one.at ?? "9"));
  const more = newestFirst.slice(TROUBLES_LISTED);
  const card = ({ dag, run, state, words, at }) =>
    html`<a href=${href({ dag: dag.dag_id, run })} title="${dag.dag_id}: ${words}">
      <span class="line"><${Mark} state=${state} /><b class="cut">${dag.dag_id}</b></span>
      <span class="dim cut">${words}${at && ` · ${relative(at)}`}</span>
    </a>`;
  return (
    troubles.length > 0 &&
    html`<section class="troubles" aria-label="Failing or late now">
      ${newestFirst.slice(0, TROUBLES_LISTED).map(card)}
      ${more.length > 0 && html`<a class="more" href=${href({ show: more[0].state === "late" ? "late" : "failing" })}>${more.length} more</a>`}
    </section>`
  );
}

function Row({ dag, current, onPause }) {
  const latest = dag.runs[0];
  const mark = (run) =>
    html`<a
      class="mark ${stateOfRun(run)}"
      tabindex="-1"
      href=${href({ dag: dag.dag_id, run: run.run_id })}
      title="${moment(run.logical_date)}: ${nameOf(stateOfRun(run))}"
    />`;
  return html`<div class="row ${current && "current"} ${dag.state === "paused" && "paused"}">
    <${Switch} dag=${dag} onClick=${onPause} />
    <span class="line">
      <a class="name cut" href=${href({ dag: dag.dag_id })} title=${dag.description ?? dag.dag_id}>${dag.name ?? dag.dag_id}</a>
      ${dag.tags.slice(0, 3).map((tag) => html`<a class="tag cut extra" tabindex="-1" href=${href(here({ tag }))}>${tag}</a>`)}
    </span>
    <span class="cut extra" title=${dag.schedule_in_words}>${dag.schedule_in_words}</span>
    <span class="cut dim extra" title=${dag.next_run && moment(dag.next_run)}>
      ${dag.next_run ? relative(dag.next_run) : dag.state !== "active" && dag.state}
    </span>
    <span class="strip">${dag.runs.toReversed().map(mark)}</span>
    <span class="cut dim extra">
      ${
        !latest
          ? "no runs yet"
          : stateOfRun(latest) === "tainted"
            ? html`<span class="warn">succeeded, but ${counted(latest.failed_tasks, "task")} failed</span>`
            : [moment(latest.logical_date), took(latest)].filter(Boolean).join(" · ")
      }
    </span>
  </div>`;
}
