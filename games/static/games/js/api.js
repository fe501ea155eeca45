/**
 * @typedef {object} Game
 * @property {string} id
 * @property {"first" | "retry" | "practice"} kind
 * @property {"playing" | "won" | "no_moves" | "ended"} status
 * @property {string[]} moves
 * @property {string[]} dealt
 */

const PATIENCE = 8000;

/**
 * Throws when no answer came, or one that is worth asking for again.
 * @param {string} method @param {string} url @param {object} [body]
 * @returns {Promise<{status: number, data: any}>}
 */
export async function call(method, url, body) {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      // Read each time: signing in, in another tab, changes it.
      "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "",
    },
    // A save that has left goes on when the page closes.
    keepalive: method === "PUT",
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(`HTTP ${response.status}`);
  return { status: response.status, data: response.status === 204 ? null : await response.json() };
}

/** Makes a guest of a browser that is nobody yet. */
export const ensurePlayer = () => call("POST", "/api/v1/guests/");

/** @param {string} id @param {string} [part] */
export const gameUrl = (id, part = "") => `/api/v1/games/${id}/${part}`;

/** A piece of a page, rendered by the server. Null if it did not come. @param {string} url */
export async function fetchPart(url) {
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(PATIENCE) });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
