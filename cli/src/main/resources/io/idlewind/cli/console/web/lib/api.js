// Calls to the JSON API, with the launch's token.
import { store } from "./view.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** Whether the server has refused this browser's token. */
export const isLocked = store(false);

/** Moves the token out of the address, so that a link can be shared without it. */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    localStorage.setItem("token", token);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return token;
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
addEventListener("storage", (event) => event.key === "token" && location.reload());

/** @param {Query} query */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} rejected with the server's own words, or with a TypeError if there is no server
 */
export async function call(path, options) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")}` };
  const response = await fetch(`/api/${path}`, { ...options, headers });
  if (response.status === 401) {
    isLocked.set(true);
  }
  if (!response.ok) {
    throw new Error((await response.json()).errors.join("\n"));
  }
  return response;
}

/** @type {(name: string, query: Query) => Promise<any>} */
export const get = async (name, query) => (await call(name + queryString(query))).json();

/** @type {(name: string, body: object) => Promise<any>} */
export const post = async (name, body) => (await call(name, { method: "POST", body: JSON.stringify(body) })).json();
