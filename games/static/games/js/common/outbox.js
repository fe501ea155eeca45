// Keeps requests in the browser until the server has answered them. A request may arrive twice, so
// its body must hold an id by which the server knows a repeat.

import { account, owner } from "./account.js";
import { call, ensurePlayer, inTurn, newId, siteUrl } from "./api.js";
import { recallAll, remember, unstored } from "./storage.js";

/**
 * @typedef {import("./api.js").Answer} Answer
 * @typedef {{path: string, body: any, owner: string | null, order: number}} Letter
 */

const PREFIX = `outbox:${siteUrl("")}:`;
const RETRY = 10_000;
/** The requests whose answers this page awaits. It sends them even if another tab has done so.
 * @type {Map<string, {letter: Letter, answer: Answer | null}>} */
const posted = new Map();
let hasPlayer = Boolean(account());
let retry = 0;

/** Stores a POST, and sends it after any that wait. Resolves to its answer, or to null if it could
 * not be sent now. @param {string} path @param {object} body @returns {Promise<Answer | null>} */
export async function post(path, body) {
  const key = PREFIX + newId();
  const order = Math.max(Date.now(), (letters().at(-1)?.[1].order ?? 0) + 1);
  const letter = { path, body, owner: owner(), order };
  posted.set(key, { letter, answer: null });
  remember(key, letter);
  await sendOutbox();
  const answer = posted.get(key)?.answer ?? null;
  posted.delete(key);
  return answer;
}

/** Returns whether all that waits will outlast this page. */
export const isOutboxStored = () => unstored(PREFIX).length === 0;

/** Lists the bodies that wait to be sent to a path for this player. @param {string} path */
export const waiting = (path) =>
  letters()
    .filter(([, letter]) => letter.path === path)
    .map(([, letter]) => letter.body);

/** Sends all that waits for this player. If that fails, it tries again later by itself. */
export function sendOutbox() {
  return inTurn("outbox", async () => {
    clearTimeout(retry);
    try {
      for (const [key, letter] of letters()) {
        if (!hasPlayer) hasPlayer = (await ensurePlayer()).status === 204;
        const answer = await call("POST", siteUrl(letter.path), letter.body, letter.owner);
        // The player has been signed out, so their requests wait until they sign in again.
        if ([401, 403].includes(answer.status)) return;
        if (posted.has(key)) posted.set(key, { letter, answer });
        remember(key, null);
      }
    } catch {
      retry = setTimeout(sendOutbox, RETRY);
    }
  });
}

/** Lists this player's unanswered requests, oldest first. @returns {[string, Letter][]} */
function letters() {
  /** @type {Map<string, Letter>} */
  const all = new Map(recallAll(PREFIX));
  for (const [key, { letter, answer }] of posted) if (!answer) all.set(key, letter);
  return [...all]
    .filter(([, letter]) => [null, owner()].includes(letter.owner))
    .sort(([, one], [, other]) => one.order - other.order);
}
