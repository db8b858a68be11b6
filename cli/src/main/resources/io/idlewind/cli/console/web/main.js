// The frame around every view.
import { isLocked } from "./lib/api.js";
import { useKeys } from "./lib/keys.js";
import { connection, useLive } from "./lib/live.js";
import { prefs, setPref } from "./lib/prefs.js";
import { go, href, route } from "./lib/route.js";
import { html, render, useEffect, useState, useStore } from "./lib/view.js";
import { Empty } from "./parts/bits.js";
import { Dag } from "./views/dag.js";
import { Help } from "./views/help.js";
import { Home } from "./views/home.js";
import { DagMap } from "./views/map.js";

const CONNECTION = { live: "Live", resting: "Resting until you return", lost: "Not connected" };

/** How often "5m ago" and the durations of what is running are written anew. */
const CLOCK_TICK = 5000;

function App() {
  const { dag, view, task } = useStore(route);
  const { utc, dark } = useStore(prefs);
  const { state, options } = useStore(connection);
  const locked = useStore(isLocked);
  const [helping, setHelping] = useState(false);
  const [, setNow] = useState(0);
  const { data: status } = useLive("status", {}, false);

  useEffect(() => status && connection.set({ ...connection.get(), ...status }), [status]);
  useEffect(() => void setInterval(() => document.hidden || setNow(Date.now()), CLOCK_TICK), []);
  useEffect(() => {
    document.title = [task, dag, "Idlewind"].filter(Boolean).join(" · ");
  }, [dag, task]);

  const toggleZone = () => setPref("utc", !utc);
  const toggleTheme = () => setPref("dark", !dark);
  useKeys({
    h: () => go({}),
    a: () => go({ view: "map" }),
    u: toggleZone,
    d: toggleTheme,
    "?": () => setHelping(true),
    "/": () => document.querySelector("input[type=search]")?.focus(),
  });

  // Views are keyed by the zone so that every time on the page is written anew.
  const page = locked
    ? html`<${Empty} title="This tab has no key to the console">
        Open the address that <code>idlewind serve</code> or <code>idlewind console</code> printed. It changes with each launch.
      <//>`
    : dag
      ? html`<${Dag} key=${dag + utc} />`
      : html`<${view === "map" ? DagMap : Home} key=${utc} />`;

  return html`
    <header class="top">
      <a class="brand" href=${href({})}><img src="/icon.svg" alt="" /><span>Idlewind</span></a>
      <nav class="tabs">
        <a href=${href({})} aria-current=${view !== "map"}>DAGs</a>
        <a href=${href({ view: "map" })} aria-current=${view === "map"}>Map</a>
      </nav>
      <span class="grow" />
      ${status && html`<span class="tag">${options ? options.replace("--", "") : "embedded store"}</span>`}
      ${!locked && html`<span class="connection ${state}" role="status">${CONNECTION[state]}</span>`}
      <button class="quiet" title="Switch between UTC and local time (u)" onClick=${toggleZone}>
        ${utc ? "UTC" : "Local time"}
      </button>
      <button class="quiet" title="Switch between light and dark (d)" onClick=${toggleTheme}>${dark ? "Dark" : "Light"}</button>
      <button class="quiet" title="Keys and states (?)" onClick=${() => setHelping(true)}>Help</button>
    </header>
    <main>${page}</main>
    ${helping && html`<${Help} onClose=${() => setHelping(false)} />`}
  `;
}

render(html`<${App} />`, document.body);
