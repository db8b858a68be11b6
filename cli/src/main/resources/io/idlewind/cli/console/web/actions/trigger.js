// Starting a run, with a form made from the DAG's params.
import { go, here } from "../lib/route.js";
import { moment } from "../lib/time.js";
import { counted, html, useState } from "../lib/view.js";
import { Action, Field, useForm } from "./action.js";

/** @typedef {{default: string, required: boolean, sensitive: boolean, description?: string, schema: any}} Param */

/** @type {(param: Param) => string[] | undefined} the JSON of each value that it can take, if there are few */
function choicesOf(param) {
  const isSwitch = param.schema.type === "boolean" || (!param.schema.type && /^(true|false)$/.test(param.default));
  return (param.schema.enum ?? (isSwitch ? [true, false] : undefined))?.map((value) => JSON.stringify(value));
}

/** Whether what is typed for it is the value itself, and not its JSON. */
function isText(/** @type {Param} */ param) {
  return (
    !choicesOf(param) &&
    (param.schema.type ? [param.schema.type].flat().includes("string") : /^("|null$)/.test(param.default))
  );
}

function initialText(/** @type {Param} */ param) {
  return param.sensitive || param.default === "null"
    ? ""
    : isText(param)
      ? String(JSON.parse(param.default))
      : param.default;
}

/** The conf as JSON text. Only what was changed goes in, so defaults that are templates or masked stay as they are. */
function confOf(params, typed) {
  const json = (param, text) => (isText(param) ? JSON.stringify(text) : text.trim() || "null");
  const entries = Object.entries(params)
    .filter(([name, param]) => typed[name] !== initialText(param))
    .map(([name, param]) => `  ${JSON.stringify(name)}: ${json(param, typed[name])}`);
  return entries.length ? `{\n${entries.join(",\n")}\n}` : "{}";
}

function ParamField({ name, param, bound }) {
  const choices = choicesOf(param);
  const { type, minimum, maximum, format, title } = param.schema;
  const rules = [
    [type].flat().join(" or "),
    format,
    minimum != null && `from ${minimum}`,
    maximum != null && `up to ${maximum}`,
  ];
  const hint = [param.description, rules.filter(Boolean).join(", ")].filter(Boolean).join(" · ");
  const start = initialText(param);
  return html`<${Field} label="${title ?? name}${param.required ? " (required)" : ""}" hint=${hint}>
    ${
      choices
        ? html`<select ...${bound}>
          ${!choices.includes(start) && html`<option value=${start} />`}
          ${choices.map((json) => html`<option value=${json}>${json.startsWith('"') ? JSON.parse(json) : json}</option>`)}
        </select>`
        : /^[[{]|\n/.test(start) || type === "array" || type === "object"
          ? html`<textarea class="code" rows="4" ...${bound} />`
          : html`<input type=${param.sensitive ? "password" : "text"} placeholder=${param.sensitive && !param.required ? "its default" : ""} autocomplete="off" class=${!isText(param) && "code"} ...${bound} />`
    }
  <//>`;
}

export function Trigger({ dag, onClose }) {
  const params = Object.entries(dag.params);
  const [form, bind] = useForm({ run: "", logical_date: "" });
  const [typed, bindParam] = useForm(Object.fromEntries(params.map(([name, param]) => [name, initialText(param)])));
  const [raw, setRaw] = useState(params.length ? null : "");
  const conf = raw === null ? confOf(dag.params, typed) : raw.trim() || "{}";

  const preview = (run) =>
    run.exists
      ? html`<p>There is already a run <code>${run.run_id}</code>; choose another id.</p>`
      : html`<p>
            Starts <code>${run.run_id}</code>, dated ${moment(run.logical_date)}, with ${counted(run.tasks, "task")}.
            ${dag.state === "paused" && " The DAG is paused, so the run waits until it is unpaused."}
          </p>
          ${run.conf !== "{}" && html`<pre>${run.conf}</pre>`}`;
  return html`<${Action}
    title="Trigger ${dag.dag_id}"
    name="trigger"
    request=${{ dag: dag.dag_id, ...form, conf }}
    preview=${preview}
    verb=${(run) => !run.exists && "Trigger"}
    pin=${(run) => ({ run: run.run_id, logical_date: run.logical_date })}
    onDone=${(run) => go(here({ run: run.run_id, task: null, until: null }))}
    onClose=${onClose}
  >
    ${
      raw === null
        ? html`<div class="pair">${params.map(([name, param]) => html`<${ParamField} name=${name} param=${param} bound=${bindParam(name)} />`)}</div>
          <button type="button" class="quiet" onClick=${() => setRaw(conf)}>Edit the conf as JSON</button>`
        : html`<${Field} label="Conf">
          <textarea class="code" name="conf" rows="5" placeholder="{}" value=${raw} onInput=${(event) => setRaw(event.target.value)} />
        <//>`
    }
    <div class="pair">
      <${Field} label="Logical date" hint="In ${dag.timezone}, unless it has an offset"><input placeholder="now" ...${bind("logical_date")} /><//>
      <${Field} label="Run id"><input placeholder="made from the time" ...${bind("run")} /><//>
    </div>
  <//>`;
}
