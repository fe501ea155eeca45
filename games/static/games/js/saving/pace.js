// Says when the moves between two draws may wait to be saved, and when a page must save at once.

import { onlyInMemory } from "../common/storage.js";
import { PREFIX } from "./game-store.js";

// This is far longer than a pause and a slow save together.
const NEAR_DEADLINE = 2 * 60 * 1000;

/** Returns a function that says whether a move can wait with no risk of being lost or missed.
 * @param {import("./session.js").Setup & Partial<import("./session.js").Day>} setup */
export function mayWaitOn({ isLive, now, settlesAt }) {
  // The time left is the server's, since a phone's clock may be wrong.
  const timeLeft = settlesAt && now ? Date.parse(settlesAt) - Date.parse(now) : Infinity;
  const until = Date.now() + timeLeft - NEAR_DEADLINE;
  return () =>
    !isLive && Date.now() < until && !document.hidden && onlyInMemory(PREFIX).length === 0;
}

/** Saves what waits before the player goes elsewhere. A save outlives its page.
 * @param {import("./session.js").Session} session */
export function saveOnLeaving(session) {
  // `beforeunload` comes before the next page is asked for, which may sign the player out.
  for (const name of ["blur", "beforeunload", "pagehide"]) {
    addEventListener(name, () => session.isWaiting && session.save());
  }
  addEventListener("pagehide", () => session.leave());
}
