// Runs across, tasks down.
import { clamp, useKeys } from "../lib/keys.js";
import { countsOf, unfolded } from "../lib/outline.js";
import { go, here, href, route } from "../lib/route.js";
import { inWords, nameOf, stateOfRun, STATES, worst } from "../lib/states.js";
import { duration, elapsed, moment, stamp, took } from "../lib/time.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../lib/view.js";
import { matches, Search } from "../parts/bits.js";
import { Caret, FoldAll } from "../parts/folding.js";
import { Rows } from "../parts/rows.js";

const COLUMNS_BETWEEN_DATES = 5;

/** @param {import("./dag.js").Scene & {pages: number[]}} props */
export function Grid({ grid, tree, run, task, folds, pages }) {
  const [search, setSearch] = useState("");
  const runs = useMemo(() => grid.runs.toReversed(), [grid]);
  const rows = search
    ? unfolded(tree.roots, () => true).filter((row) => matches(row.id, search))
    : unfolded(tree.roots, folds.isOpen);
  const at = rows.findIndex((row) => row.id === task);
  const column = runs.indexOf(run);

  const choose = (row) => row && go(here({ run: run?.run_id, task: row.id }), true);
  const move = (by) => () => choose(rows[clamp(at + by, 0, rows.length - 1)]);
  useKeys({
    j: move(1),
    k: move(-1),
    ArrowDown: move(1),
    ArrowUp: move(-1),
    Enter: () => rows[at]?.children && folds.toggle(task),
  });

  const row = (each) => html`<div class="row ${each.id === task && "current"}" key=${each.id + each.depth}>
    <span class="label ${each.removed && "removed"}" style=${{ "--depth": search ? 0 : each.depth }}>
      ${each.children && html`<${Caret} id=${each.id} folds=${folds} />`}
      <a class="cut" title=${each.id} href=${href(here({ run: run?.run_id, task: each.id }))}>${search ? each.id : each.label}</a>
      <span class="dim">${each.children ? each.tasks.length : each.mapped && "[ ]"}</span>
    </span>
    <${Cells} grid=${grid} runs=${runs} row=${each} />
  </div>`;

  return html`
    <div class="tools">
      <${Search} label="Filter tasks" value=${search} onChange=${setSearch} onEnter=${() => choose(rows[0])} />
      <${FoldAll} grid=${grid} folds=${folds} />
      <span class="grow" />
      ${grid.older && html`<a class="button" href=${href(here({ until: grid.older, run: null }))}>Earlier</a>`}
      ${grid.until && html`<a class="button" href=${href(here({ until: null, run: null }))}>Latest</a>`}
      <select aria-label="Runs shown" value=${route.get().runs ?? pages[0]} onChange=${(event) => go(here({ runs: event.target.value }))}>
        ${pages.map((size) => html`<option value=${size}>${size} runs</option>`)}
      </select>
    </div>
    <div class="grid" style=${{ "--column": column, "--columns": runs.length }}>
      <${Rows} name="cells" items=${rows} height=${22} current=${at} row=${row} head=${html`<${Head} runs=${runs} chosen=${run} />`} />
    </div>
  `;
}

/** Each run's state, under a bar for how long it took. */
function Head({ runs, chosen }) {
  const current = useRef();
  useLayoutEffect(
    () => current.current?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [chosen?.run_id, runs.length],
  );
  const longest = Math.max(1, ...runs.map(elapsed));
  const withinDays = new Date(runs.at(-1).logical_date) - new Date(runs[0].logical_date) < runs.length * 43_200_000;

  const column = (run, index) => html`<a
    class="run is-${stateOfRun(run)}"
    key=${run.run_id}
    ref=${run === chosen ? current : null}
    tabindex="-1"
    href=${href(here({ run: run.run_id, task: null }))}
    title=${[moment(run.logical_date), run.run_id, nameOf(stateOfRun(run)), took(run)].join("\n")}
  >
    ${index % COLUMNS_BETWEEN_DATES === 0 && html`<small>${stamp(run.logical_date).slice(5, withinDays ? 16 : 10)}</small>`}
    <span class="bar" style=${{ height: `${2 + (38 * elapsed(run)) / longest}px` }} />
    <i class="mark ${stateOfRun(run)}" />
  </a>`;
  return html`<div class="row">
    <span class="label dim"><small>${runs.some((run) => run.start_date) && `longest ${duration(longest)}`}</small><span>Run</span></span>
    <span class="marks">${runs.map(column)}</span>
  </div>`;
}

/** A row's marks. There are thousands in sight, so they are plain elements and are made again only when they change. */
function Cells({ grid, runs, row }) {
  return useMemo(() => {
    const runAt = (event) => runs[[...event.currentTarget.children].indexOf(event.target)];

    function onClick(event) {
      const run = runAt(event);
      if (run && event.target.className) {
        go(here({ run: run.run_id, task: row.id }));
      }
    }

    function describe(event) {
      const run = runAt(event);
      if (run) {
        event.target.title = [
          row.id,
          moment(run.logical_date),
          inWords(countsOf(grid, run, row)) || "not in this run",
        ].join("\n");
      }
    }

    function cell(run) {
      const state = (!row.children && STATES[run.states[row.tasks[0]]]) || worst(countsOf(grid, run, row));
      const repeated = !row.children && run.repeated.includes(row.tasks[0]);
      return html`<i class=${state ? `mark ${state}${repeated ? " repeated" : ""}` : ""} />`;
    }

    return html`<span class="marks" onClick=${onClick} onPointerOver=${describe}>${runs.map(cell)}</span>`;
  }, [runs, row]);
}
