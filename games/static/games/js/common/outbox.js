// Queues requests in the browser until the server has answered them. A request may arrive twice, so
// its body must hold an id by which the server knows a repeat.

import { account, owner } from "./account.js";
import { call, ensurePlayer, withLock, newId, siteUrl } from "./api.js";
import { listStored, setStored, onlyInMemory } from "./storage.js";

/**
 * @typedef {import("./api.js").Answer} Answer
 * @typedef {{path: string, body: any, owner: string | null, order: number}} QueuedPost
 */

const PREFIX = `outbox:${siteUrl("")}:`;
const RETRY = 10_000;
/** The requests whose answers this page awaits. It sends them even if another tab has done so.
 * @type {Map<string, {request: QueuedPost, answer: Answer | null}>} */
const posted = new Map();
let hasPlayer = Boolean(account());
let retry = 0;

/** Stores a POST, and sends it after any that wait. Resolves to its answer, or to null if it could
 * not be sent now. @param {string} path @param {object} body @returns {Promise<Answer | null>} */
export async function post(path, body) {
  const key = PREFIX + newId();
  const order = Math.max(Date.now(), (queuedPosts().at(-1)?.[1].order ?? 0) + 1);
  const request = { path, body, owner: owner(), order };
  posted.set(key, { request, answer: null });
  setStored(key, request);
  await sendOutbox();
  const answer = posted.get(key)?.answer ?? null;
  posted.delete(key);
  return answer;
}

/** Returns whether all that waits will outlast this page. */
export const isOutboxStored = () => onlyInMemory(PREFIX).length === 0;

/** Lists the bodies that wait to be sent to a path for this player. @param {string} path */
export const waiting = (path) =>
  queuedPosts()
    .filter(([, request]) => request.path === path)
    .map(([, request]) => request.body);

/** Sends all that waits for this player. If that fails, it tries again later by itself. */
export function sendOutbox() {
  return withLock("outbox", async () => {
    clearTimeout(retry);
    try {
      for (const [key, request] of queuedPosts()) {
        if (!hasPlayer) hasPlayer = (await ensurePlayer()).status === 204;
        const answer = await call("POST", siteUrl(request.path), request.body, request.owner);
        // The player has been signed out, so their requests wait until they sign in again.
        if ([401, 403].includes(answer.status)) return;
        if (posted.has(key)) posted.set(key, { request, answer });
        setStored(key, null);
      }
    } catch {
      retry = setTimeout(sendOutbox, RETRY);
    }
  });
}

/** Lists this player's unanswered requests, oldest first. @returns {[string, QueuedPost][]} */
function queuedPosts() {
  /** @type {Map<string, QueuedPost>} */
  const all = new Map(listStored(PREFIX));
  for (const [key, { request, answer }] of posted) if (!answer) all.set(key, request);
  return [...all]
    .filter(([, request]) => [null, owner()].includes(request.owner))
    .sort(([, one], [, other]) => one.order - other.order);
}
