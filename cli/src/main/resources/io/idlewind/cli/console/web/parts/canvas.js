// A laid-out diagram that can be searched, dragged and zoomed. Of a large one, only the part in sight is in the page.
import { clamp, useKeys } from "../lib/keys.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../lib/view.js";
import { matches, Search } from "./bits.js";

const MARGIN = 24;
const LEAST_FITTED_AT_FIRST = 0.6;
const UNFITTED_AT_FIRST = 0.75;
const LEAST_LEGIBLE = 0.3;
const LEAST_ZOOM = 0.02;
const LEAST_SIDE = 200;
const MOST_ZOOM = 1.5;
const MOST_BOXES_DRAWN_WHOLE = 200;

/** What is in sight is rounded out to squares of this size, so that most scrolling draws nothing anew. */
const TILE = 400;

/** Where a box goes, as a style. */
export const placed = ({ place }) => ({
  left: `${place.x}px`,
  top: `${place.y}px`,
  width: `${place.width}px`,
  height: `${place.height}px`,
});

/** All the links as one path, each with a head at its end, since thousands of elements would be slow. */
const pathOf = (links) => links.map((link) => `${link.path}m-5 -3l5 3l-5 3`).join("");

/** @param {string} sight its left, top, right and bottom, in tiles */
function partInSight(drawing, sight) {
  if (drawing.boxes.length <= MOST_BOXES_DRAWN_WHOLE) {
    return drawing;
  }
  const [left, top, right, bottom] = sight.split(" ").map((tiles) => tiles * TILE);
  const places = new Map(drawing.boxes.map((each) => [each.key, each.place]));
  const spansSight = (...ends) =>
    ends.some((place) => place.x < right) &&
    ends.some((place) => place.y < bottom) &&
    ends.some((place) => place.x + place.width > left) &&
    ends.some((place) => place.y + place.height > top);
  return {
    boxes: drawing.boxes.filter((each) => spansSight(each.place)),
    links: drawing.links.filter((link) => spansSight(places.get(link.from), places.get(link.to))),
  };
}

/**
 * @param {object} props
 * @param {any} props.drawing the API's answer
 * @param {(box: any) => unknown} props.box draws one
 * @param {string} [props.current] the key of the box whose links stand out
 * @param {string} [props.start] the key of the box to look at first
 * @param {(box: any) => void} props.onFind
 * @param {unknown} [props.children] more tools
 */
export function Canvas({ drawing, box, current, start, onFind, children }) {
  const port = useRef();
  const sheet = useRef();
  const zoom = useRef(1);
  const [search, setSearch] = useState("");
  const [sight, setSight] = useState("0 0 0 0");
  const { boxes, links } = useMemo(() => partInSight(drawing, sight), [drawing, sight]);
  const allLinks = useMemo(() => pathOf(links), [links]);
  const found = search ? drawing.boxes.filter((each) => matches(each.id, search)) : [];

  const fitting = () =>
    Math.min(
      1,
      (port.current.clientWidth - 2 * MARGIN) / drawing.width,
      (port.current.clientHeight - 2 * MARGIN) / drawing.height,
    );

  function noteSight() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = port.current;
    const tiles = [scrollLeft, scrollTop, scrollLeft + clientWidth, scrollTop + clientHeight].map(
      (edge, index) => Math.round(edge / zoom.current / TILE) + (index < 2 ? -1 : 1),
    );
    setSight(tiles.join(" "));
  }

  /** Set on the elements directly, since the scroll position must change in the same frame. */
  function zoomTo(wanted) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = port.current;
    const next = clamp(wanted, LEAST_ZOOM, MOST_ZOOM);
    const ratio = next / zoom.current;
    zoom.current = next;
    Object.assign(sheet.current.style, { width: `${drawing.width * next}px`, height: `${drawing.height * next}px` });
    sheet.current.classList.toggle("far", next < LEAST_LEGIBLE);
    sheet.current.firstElementChild.style.transform = `scale(${next})`;
    port.current.scrollTo(
      (scrollLeft + clientWidth / 2) * ratio - clientWidth / 2,
      (scrollTop + clientHeight / 2) * ratio - clientHeight / 2,
    );
    noteSight();
  }

  function lookAt(key) {
    const place = drawing.boxes.find((each) => each.key === key)?.place;
    if (place) {
      const { scrollLeft, scrollTop, clientWidth, clientHeight } = port.current;
      const [x, y, width, height] = [place.x, place.y, place.width, place.height].map((size) => size * zoom.current);
      if (
        x < scrollLeft ||
        y < scrollTop ||
        x + width + MARGIN > scrollLeft + clientWidth ||
        y + height + MARGIN > scrollTop + clientHeight
      ) {
        port.current.scrollTo(x - Math.max(0, clientWidth - width) / 2, y - Math.max(0, clientHeight - height) / 2);
      }
    }
  }

  useLayoutEffect(() => {
    zoomTo(fitting() < LEAST_FITTED_AT_FIRST ? UNFITTED_AT_FIRST : fitting());
    lookAt(current ?? start ?? drawing.boxes[0]?.key);
  }, [drawing]);
  useLayoutEffect(() => lookAt(found[0]?.key ?? current), [found[0]?.key, current]);

  const zoomIn = () => zoomTo(zoom.current * 1.25);
  const zoomOut = () => zoomTo(zoom.current / 1.25);
  // A drawing that is very long and thin would shrink to a line, so its shorter side keeps some size.
  const fit = () => zoomTo(Math.max(fitting(), Math.min(0.1, LEAST_SIDE / Math.min(drawing.width, drawing.height))));
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit });

  function onWheel(event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoomTo(zoom.current * Math.exp(-event.deltaY / 300));
    }
  }

  const drag = (event) => event.buttons === 1 && port.current.scrollBy(-event.movementX, -event.movementY);
  return html`
    <div class="tools">
      <${Search} label="Find" value=${search} onChange=${setSearch} onEnter=${() => found[0] && onFind(found[0])} />
      ${search && html`<span class="dim">${found.length} found</span>`} ${children}
      <span class="grow" />
      ${drawing.links_left_out > 0 && html`<span class="dim">${drawing.links_left_out} arrows are not drawn; fold a group</span>`}
      <button aria-label="Zoom out" onClick=${zoomOut}>−</button>
      <button aria-label="Zoom in" onClick=${zoomIn}>+</button>
      <button onClick=${fit}>Fit</button>
    </div>
    <div class="canvas" ref=${port} tabindex="0" onScroll=${noteSight} onWheel=${onWheel} onPointerMove=${drag}>
      <div class="sheet" ref=${sheet}>
        <div>
          ${boxes.map(box)}
          <svg width=${drawing.width} height=${drawing.height}>
            <path d=${allLinks} />
            <path class="near" d=${pathOf(links.filter((link) => link.from === current || link.to === current))} />
          </svg>
          ${found.slice(0, 200).map((each) => html`<div class="found" style=${placed(each)} />`)}
        </div>
      </div>
    </div>
  `;
}
