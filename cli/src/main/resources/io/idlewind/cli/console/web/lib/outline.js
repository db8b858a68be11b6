// A DAG's tasks as a tree of groups, made from the grid's answer.
import { STATES } from "./states.js";

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} label
 * @property {Row | null} parent
 * @property {number} depth
 * @property {number[]} tasks the positions in the grid's `tasks` of all that it holds
 * @property {Row[]} [children] only a group has them
 * @property {boolean} [mapped]
 * @property {boolean} [removed] from the current definition
 */

/** @returns {{roots: Row[], byId: Map<string, Row>}} with each group standing where its first task would */
export function outline({ tasks, groups }) {
  const parents = new Map(groups.map((group) => [group.group_id, group.group]));
  const roots = [];
  const groupRows = new Map();

  function add(id, groupId, fields) {
    const parent = groupId ? groupRow(groupId) : null;
    const label = parent && id.startsWith(`${parent.id}.`) ? id.slice(parent.id.length + 1) : id;
    const row = { id, label, parent, depth: parent ? parent.depth + 1 : 0, ...fields };
    (parent?.children ?? roots).push(row);
    return row;
  }

  function groupRow(id) {
    if (!groupRows.has(id)) {
      groupRows.set(id, add(id, parents.get(id), { tasks: [], children: [] }));
    }
    return groupRows.get(id);
  }

  const taskRows = tasks.map(({ task_id: id, group, mapped, removed }, index) => {
    const row = add(id, group, { tasks: [index], mapped, removed });
    ancestors(row).forEach((above) => above.tasks.push(index));
    return [id, row];
  });
  return { roots, byId: new Map([...groupRows, ...taskRows]) };
}

/** @type {(row?: Row) => Row[]} */
export const ancestors = (row) => (row?.parent ? [row.parent, ...ancestors(row.parent)] : []);

/** @type {(rows: Row[], isOpen: (id: string) => boolean) => Row[]} */
export const unfolded = (rows, isOpen) =>
  rows.flatMap((row) => (row.children && isOpen(row.id) ? [row, ...unfolded(row.children, isOpen)] : [row]));

/** The task of an instance such as `load[3]`. */
export const taskOf = (/** @type {string | undefined} */ instance) => instance?.replace(/\[\d+]$/, "");

/** @returns {import("./states.js").Counts} the states, in one of the grid's runs, of all that a row holds */
export function countsOf(grid, run, /** @type {Row} */ row) {
  const counts = {};
  for (const index of row.tasks) {
    const letter = run.states[index];
    const own = letter === "*" ? run.mapped[grid.tasks[index].task_id] : letter === " " ? {} : { [STATES[letter]]: 1 };
    for (const state in own) {
      counts[state] = (counts[state] ?? 0) + own[state];
    }
  }
  return counts;
}
