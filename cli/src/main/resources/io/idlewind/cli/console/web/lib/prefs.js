// What this browser remembers of the reader's taste.
import { store } from "./view.js";

const saved = () => JSON.parse(localStorage.getItem("prefs") ?? "{}");

export const prefs = store({ utc: true, dark: matchMedia("(prefers-color-scheme: dark)").matches, ...saved() });

/** @type {(name: "utc" | "dark", value: boolean) => void} */
export function setPref(name, value) {
  localStorage.setItem("prefs", JSON.stringify({ ...saved(), [name]: value }));
  prefs.set({ ...prefs.get(), [name]: value });
}

const applyTheme = ({ dark }) => document.documentElement.classList.toggle("dark", dark);
applyTheme(prefs.get());
prefs.watch(applyTheme);
