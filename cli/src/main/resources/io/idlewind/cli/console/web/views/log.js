// A try's log. It opens at the end and follows it, and holds a bounded window however long the log is.
import { call, get, queryString } from "../lib/api.js";
import { poll } from "../lib/live.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../lib/view.js";
import { Failure, matches, Search } from "../parts/bits.js";

const MOST_CHARACTERS = 1 << 20;
const LINES_IN_BLOCK = 100;
const COLOUR_CODES = /\x1b\[[0-9;?]*[A-Za-z]/g;
const ERROR = /\b(ERROR|CRITICAL|FATAL|Traceback)\b|(Error|Exception):|^error\b/;
const WARNING = /\bWARN(ING)?\b|^warning\b/;

/** @typedef {{from: number, to: number, length: number, ended: boolean, text: string}} Piece */

/** @type {(held: Piece, piece: Piece) => Piece} joins neighbours, dropping from the far end what does not fit */
function joined(held, piece) {
  if (piece.from === held.to) {
    const text = (held.text + piece.text).slice(-MOST_CHARACTERS);
    return { ...piece, text, from: piece.to - text.length };
  }
  if (piece.to === held.from) {
    const text = (piece.text + held.text).slice(0, MOST_CHARACTERS);
    return { ...piece, text, to: piece.from + text.length };
  }
  return held;
}

export function Log({ query }) {
  const [log, setLog] = useState(/** @type {Piece | null} */ (null));
  const [error, setError] = useState(null);
  const [search, setSearch] = useState("");
  const box = useRef();
  const held = useRef(log);
  const keepInPlace = useRef(/** @type {"end" | "start" | number | null} */ ("end"));

  function show(next, place) {
    held.current = next;
    keepInPlace.current = place;
    setLog(next);
    setError(null);
  }

  useEffect(() => {
    async function follow() {
      const old = held.current;
      if (old && old.to < old.length) {
        return "same";
      }
      let piece = await get("log", { ...query, from: old?.to });
      const fellBehind = piece.to < piece.length;
      piece = fellBehind ? await get("log", query) : piece;
      if (held.current === old && (!old || piece.text || piece.ended !== old.ended)) {
        const { scrollHeight, scrollTop, clientHeight } = box.current ?? {};
        show(
          old && !fellBehind ? joined(old, piece) : piece,
          !old || scrollHeight - scrollTop - clientHeight < 40 ? "end" : null,
        );
      }
      return piece.ended ? "done" : piece.text ? "changed" : "same";
    }
    return poll(follow, setError);
  }, []);

  useLayoutEffect(() => {
    const place = keepInPlace.current;
    if (place !== null) {
      box.current.scrollTop = place === "start" ? 0 : box.current.scrollHeight - (place === "end" ? 0 : place);
    }
  }, [log, search]);

  const jump = (range, place) => () => get("log", { ...query, ...range }).then((piece) => show(piece, place), setError);
  const extend = (range, place) => () =>
    get("log", { ...query, ...range }).then((piece) => show(joined(held.current, piece), place()), setError);

  async function download() {
    const file = await (await call(`log.txt${queryString(query)}`)).blob();
    const link = Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: `${Object.values(query).join("-")}.log`,
    });
    link.click();
    URL.revokeObjectURL(link.href);
  }

  const blocks = useMemo(() => log && blocksOf(log.text, search), [log?.text, search]);
  const partial = log && log.to - log.from < log.length;
  return html`
    <div class="tools">
      <${Search} label=${partial ? "Filter loaded lines" : "Filter lines"} value=${search} onChange=${setSearch} />
      <span class="dim grow cut">${log && !log.ended && "following"}</span>
      ${partial && html`<button onClick=${jump({ from: 0 }, "start")}>Start</button><button onClick=${jump({}, "end")}>End</button>`}
      <button onClick=${() => download().catch(setError)}>Download</button>
    </div>
    <${Failure} error=${error} />
    <div class="log" ref=${box} tabindex="0">
      ${log?.from > 0 && html`<button onClick=${extend({ to: log.from }, () => box.current.scrollHeight - box.current.scrollTop)}>Load earlier lines (${size(log.from)} more)</button>`}
      ${log?.length === 0 ? html`<span class="dim">${log.ended ? "This try logged nothing." : "Nothing has been logged yet."}</span>` : blocks}
      ${log?.to < log?.length && html`<button onClick=${extend({ from: log.to }, () => null)}>Load later lines (${size(log.length - log.to)} more)</button>`}
    </div>
  `;
}

const size = (characters) =>
  characters < 1e6 ? `${Math.ceil(characters / 1e3)} KB` : `${(characters / 1e6).toFixed(1)} MB`;

/** Runs of ordinary lines are one piece of text, so that the page has few elements. */
function blocksOf(text, search) {
  const lines = text
    .replace(COLOUR_CODES, "")
    .replace(/\n$/, "")
    .split(/\r\n?|\n/);
  const blocks = [];
  for (const line of search ? lines.filter((each) => matches(each, search)) : lines) {
    const kind = ERROR.test(line) ? "error" : WARNING.test(line) ? "warning" : "";
    if (blocks.at(-1)?.kind !== kind || blocks.at(-1).lines.length === LINES_IN_BLOCK) {
      blocks.push({ kind, lines: [] });
    }
    blocks.at(-1).lines.push(line);
  }
  return blocks.map(({ kind, lines: some }) => html`<div class=${kind}>${`${some.join("\n")}\n`}</div>`);
}
