// Calls the site's API.

import { blocksCookies } from "./storage.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {"first" | "retry" | "practice"} kind
 * @property {"playing" | "won" | "no_moves" | "ended"} status
 * @property {string[]} moves
 * @property {number} revision Rises whenever the stored log changes.
 * @property {string[]} dealt
 * @property {boolean} voided
 * @property {boolean} timed_out
 *
 * @typedef {{status: number, data: any}} Answer
 */

const PATIENCE = 8000;
const { root = "/", csrfCookie } = document.documentElement.dataset;

/** The address of a page of this site, which may be served under a path. @param {string} path */
export const siteUrl = (path) => root + path;

/** The token is read for each request, because signing in from another tab changes it. */
const csrfToken = () =>
  document.cookie
    .split("; ")
    .find((cookie) => cookie.startsWith(`${csrfCookie}=`))
    ?.split("=")[1] ?? "";

/** Says why a request was refused, when the page cannot tell for certain. */
export const signedOut = () => gettext("Perhaps you were signed out. Reload the page.");

/** A random UUID. `crypto.randomUUID` is missing over plain HTTP. */
export function newId() {
  const digit = (/** @type {number} */ below) =>
    crypto.getRandomValues(new Uint8Array(1))[0] % below;
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
    (place === "x" ? digit(16) : 8 + digit(4)).toString(16),
  );
}

/** @type {Map<string, Promise<unknown>>} */
const queues = new Map();

/** Runs a task when no other task of this name is running, in any of the browser's tabs.
 * @template T @param {string} name @param {() => Promise<T>} task @returns {Promise<T>} */
export async function withLock(name, task) {
  let hasBegun = false;
  try {
    return await navigator.locks.request(`acesup:${name}`, () => {
      hasBegun = true;
      return task();
    });
  } catch (error) {
    if (hasBegun) throw error;
  }
  // Browsers give no locks over plain HTTP or with cookies blocked, so only this tab's tasks wait.
  const queued = (queues.get(name) ?? Promise.resolve()).then(task, task);
  queues.set(name, queued);
  return queued;
}

/**
 * Sends a request. Throws if no answer came, or if the failure is temporary.
 * @param {string} method @param {string} url @param {object} [body]
 * @param {string | null} [owner] The server refuses the request if another account is signed in.
 * @returns {Promise<Answer>}
 */
export async function call(method, url, body, owner) {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      ...(owner && { "X-Player": owner }),
    },
    // This lets a save finish after the page is closed.
    keepalive: method === "PUT",
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE),
  });
  // The API never redirects and always answers in JSON, so these come from a sign-in proxy.
  const isJson = response.headers.get("Content-Type")?.includes("json");
  if (response.type === "opaqueredirect" || ([401, 403].includes(response.status) && !isJson))
    return { status: 401, data: { detail: signedOut() } };
  // This is kept on the page, since each bundle has its own copy of this module.
  const version = response.headers.get("X-Version");
  if (version) document.documentElement.dataset.serverVersion = version;
  if (response.status >= 500 || response.status === 429) throw new Error(`HTTP ${response.status}`);
  return { status: response.status, data: response.status === 204 ? null : await response.json() };
}

/** Creates a guest if nobody is signed in. A lock stops two tabs from creating one each. */
export async function ensurePlayer() {
  if (blocksCookies()) throw new Error("A player needs a cookie.");
  return withLock("guest", () => call("POST", siteUrl("api/v1/guests/")));
}

/** @param {string} id @param {string} [part] */
export const gameUrl = (id, part = "") => siteUrl(`api/v1/games/${id}/${part}`);

/** @type {import("../saving/session.js").Server} */
export const server = {
  ensurePlayer,
  startGame: (url, body, owner) => call("POST", url, body, owner),
  saveMoves: (id, body, owner) => call("PUT", gameUrl(id, "moves/"), body, owner),
  loadGame: (id) => call("GET", gameUrl(id)),
};

/** Fetches a piece of a page as HTML, or returns null if that fails. @param {string} url */
export async function fetchPart(url) {
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(PATIENCE) });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
