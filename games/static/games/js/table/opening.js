// What every page with a saved game does first: the daily table, practice and a room.

import { owner } from "../common/account.js";
import { newId, server } from "../common/api.js";
import { byId, wantsMotion } from "../common/dom.js";
import * as storage from "../common/storage.js";
import { mayWaitOn, saveOnLeaving } from "../saving/pace.js";
import { Session } from "../saving/session.js";
import { applyOptions } from "./options.js";

/** Applies the player's options, and returns a session that uses the real network, storage and clock.
 * @param {import("../saving/session.js").Setup} setup */
export function openSession(setup) {
  applyOptions();
  byId("haptics").hidden = !(
    "vibrate" in navigator &&
    navigator.maxTouchPoints > 0 &&
    wantsMotion()
  );
  const session = new Session(setup, {
    server,
    storage,
    owner,
    now: Date.now,
    after(delay, act) {
      const timer = setTimeout(act, delay);
      return () => clearTimeout(timer);
    },
    mayWait: mayWaitOn(setup),
    random: Math.random,
    newId,
  });
  addEventListener("storage", () => session.followTabs());
  for (const name of ["online", "focus", "visibilitychange"]) {
    addEventListener(name, () => session.wake());
  }
  saveOnLeaving(session);
  return session;
}
