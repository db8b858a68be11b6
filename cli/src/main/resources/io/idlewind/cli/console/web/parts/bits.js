// Small pieces that many views use.
import { connection } from "../lib/live.js";
import { here, href } from "../lib/route.js";
import { byUrgency, nameOf } from "../lib/states.js";
import { moment, relative } from "../lib/time.js";
import { html } from "../lib/view.js";

/** A state's mark, which has a shape as well as a colour. */
export const Mark = ({ state }) => html`<i class="mark ${state}" role="img" aria-label=${nameOf(state)} />`;

export const State = ({ state }) => html`<span class="state"><i class="mark ${state}" />${nameOf(state)}</span>`;

/** How many instances are in each state. */
export const Counts = ({ counts }) =>
  html`<span class="counts">
    ${byUrgency(counts).map(([state, count]) => html`<span title=${nameOf(state)}><${Mark} state=${state} />${count}</span>`)}
  </span>`;

export const Time = ({ at }) => at && html`<time datetime=${at} title=${relative(at)}>${moment(at)}</time>`;

export const Empty = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;

export const Failure = ({ error }) => error && html`<p class="notice bad" role="alert">${error.message}</p>`;

/** Stands in for an answer that has not come. */
export const Pending = ({ error }) =>
  error ? html`<${Failure} error=${error} />` : html`<p class="pending">Loading…</p>`;

/** Names and values, leaving out those with no value. */
export function Facts({ of }) {
  const known = Object.entries(of).filter(([, value]) => value || value === 0);
  return html`<dl class="facts">${known.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

/** Links that set one part of the route. The first is the default. */
export function Tabs({ name, current, labels }) {
  const link = ([value, label], index) =>
    html`<a href=${href(here({ [name]: index ? value : null }))} aria-current=${value === current}>${label}</a>`;
  return html`<nav class="tabs">${Object.entries(labels).map(link)}</nav>`;
}

/** It wraps between its words, and not at their hyphens. */
const Command = ({ text }) =>
  html`<code class="command">${text.split(" ").map((word, index) => [index > 0 && " ", html`<span>${word}</span>`])}</code>`;

/** The engine's account of why something is as it is, and the command that would change that. */
export const Why = ({ why, bad }) =>
  why &&
  html`<div class="notice why ${bad && "bad"}">
    <p>${why.sentence}</p>
    ${why.command && html`<${Command} text="idlewind ${why.command}${connection.get().options}" />`}
  </div>`;

export const Switch = ({ dag, onClick }) =>
  html`<button
    class="switch"
    role="switch"
    aria-checked=${dag.state === "active"}
    aria-label="${dag.dag_id} is active"
    title=${dag.state}
    disabled=${dag.state === "undeployed"}
    onClick=${onClick}
  />`;

export const Search = ({ label, value, onChange, onEnter }) =>
  html`<input
    type="search"
    placeholder="${label}  /"
    aria-label=${label}
    value=${value}
    onInput=${(event) => onChange(event.target.value)}
    onKeyDown=${(event) => event.key === "Enter" && onEnter?.()}
  />`;

/** @type {(text: string, search: string) => boolean} whether the text has every word of the search */
export const matches = (text, search) =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

function fateOf({ next_attempt: next, error, attempts }) {
  const fate = next ? `Due at ${moment(next)}` : error ? "Given up" : "Delivered";
  return attempts > 1 ? `${fate}, after ${attempts} attempts` : fate;
}

/** What became of callbacks, asset updates and events. */
export const Callbacks = ({ callbacks }) =>
  html`<ul class="list">
    ${callbacks.map(
      (callback) => html`<li>
        <div class="line">
          <${Mark} state=${callback.state} />
          <span class="grow">${callback.name}${callback.try_number > 0 && `, try ${callback.try_number}`}</span>
        </div>
        <p class="reason">${fateOf(callback)}</p>
        ${callback.error && html`<p class="reason">${callback.error}</p>`} 
        ${callback.log && callback.log.trim() !== callback.error && html`<pre>${callback.log}</pre>`}
      </li>`,
    )}
  </ul>`;
