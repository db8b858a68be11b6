// A long list of which only the rows in sight are in the page.
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";

const SPARE_ROWS = 4;

/**
 * @template T
 * @param {object} props
 * @param {T[]} props.items
 * @param {number} props.height of a row, in pixels
 * @param {(item: T, index: number) => unknown} props.row
 * @param {number} [props.current] the index of a row to bring into sight
 * @param {unknown} [props.head] stays above the rows
 * @param {string} props.name a class for the scrolling box
 */
export function Rows({ items, height, row, current = -1, head, name }) {
  const box = useRef();
  const body = useRef();
  const [scrolled, setScrolled] = useState(0);
  const [inSight, setInSight] = useState(0);

  useLayoutEffect(() => {
    const measure = () => setInSight(Math.max(0, Math.ceil((box.current.clientHeight - body.current.offsetTop) / height)));
    const observer = new ResizeObserver(measure);
    observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, [height]);

  useLayoutEffect(() => {
    const { scrollTop, clientHeight } = box.current;
    const offset = current * height;
    const room = clientHeight - body.current.offsetTop;
    if (current >= 0 && (offset < scrollTop || offset + height > scrollTop + room)) {
      box.current.scrollTop = offset - room / 2;
    }
  }, [current]);

  const top = Math.max(0, Math.min(scrolled, items.length - inSight));
  const first = Math.max(0, top - SPARE_ROWS);
  const shown = items.slice(first, top + inSight + SPARE_ROWS);
  const style = { height: `${items.length * height}px`, paddingTop: `${first * height}px`, "--row": `${height}px` };
  return html`<div class="rows ${name}" ref=${box} onScroll=${() => setScrolled(Math.floor(box.current.scrollTop / height))}>
    <div class="head">${head}</div>
    <div class="body" ref=${body} style=${style}>${shown.map((item, index) => row(item, first + index))}</div>
  </div>`;
}
