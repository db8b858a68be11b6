// The dialog that all actions share: it shows what the request would touch, and only then lets it be sent.
import { post } from "../lib/api.js";
import { refresh } from "../lib/live.js";
import { html, useEffect, useRef, useState } from "../lib/view.js";
import { Failure } from "../parts/bits.js";
import { Dialog } from "../parts/dialog.js";

const TYPING_PAUSE = 200;

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.name of the API's route
 * @param {object | null} props.request null while the form is incomplete
 * @param {(preview: any) => unknown} props.preview draws the dry run's answer
 * @param {(preview: any) => string | false} props.verb the button's words, or false if there is nothing to do
 * @param {(preview: any) => object} [props.pin] what the real request takes over from the preview
 * @param {(result: any) => void} [props.onDone]
 * @param {() => void} props.onClose
 * @param {unknown} [props.children] the form
 */
export function Action({ title, name, request, preview, verb, pin, onDone, onClose, children }) {
  const asked = request && JSON.stringify(request);
  const [answer, setAnswer] = useState({});
  const [sending, setSending] = useState(false);
  const isFirst = useRef(true);

  useEffect(() => {
    let wanted = true;
    const settle = (fields) => wanted && setAnswer({ asked, ...fields });
    const ask = () =>
      post(name, { ...request, dry_run: true }).then(
        (data) => settle({ data }),
        (error) => settle({ error }),
      );
    const timer = setTimeout(asked ? ask : () => settle({}), isFirst.current ? 0 : TYPING_PAUSE);
    isFirst.current = false;
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked]);

  const words = answer.data && verb(answer.data);
  const ready = Boolean(words) && answer.asked === asked && !sending;

  async function submit(event) {
    event.preventDefault();
    if (ready) {
      setSending(true);
      try {
        const result = await post(name, { ...request, ...pin?.(answer.data) });
        onClose();
        onDone?.(result);
        refresh();
      } catch (error) {
        setAnswer({ ...answer, error });
        setSending(false);
      }
    }
  }

  // The button is never `disabled`, so that it can hold the focus while the preview is on its way.
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form onSubmit=${submit} novalidate>
      ${children}
      <div class="preview" aria-live="polite" aria-busy=${answer.asked !== asked}>
        <${Failure} error=${answer.error} />${answer.data && preview(answer.data)}
      </div>
      <footer>
        <button type="button" onClick=${onClose}>Close</button>
        <button class="primary" autofocus aria-disabled=${!ready}>${words || title.split(" ")[0]}</button>
      </footer>
    </form>
  <//>`;
}

/**
 * A form's values, and the attributes that bind a field to one of them.
 * @template {Record<string, string | boolean>} T
 * @param {T} initial
 * @returns {[T, (name: keyof T) => object]}
 */
export function useForm(initial) {
  const [values, setValues] = useState(initial);
  const bind = (name) => {
    const property = typeof initial[name] === "boolean" ? "checked" : "value";
    return {
      name,
      [property]: values[name],
      onInput: (event) => setValues({ ...values, [name]: event.target[property] }),
    };
  };
  return [values, bind];
}

export const Field = ({ label, hint, children }) =>
  html`<label class="field"><span>${label}</span>${children}${hint && html`<small class="dim">${hint}</small>`}</label>`;

export const Check = ({ label, ...bound }) =>
  html`<label class="state"><input type="checkbox" ...${bound} />${label}</label>`;

/** The first of many things, and how many more there are. */
export const Some = ({ items, total = items.length, item }) =>
  html`<ul class="some">
    ${items.map((each) => html`<li class="line">${item(each)}</li>`)}
    ${total > items.length && html`<li class="dim">and ${(total - items.length).toLocaleString("en")} more</li>`}
  </ul>`;
