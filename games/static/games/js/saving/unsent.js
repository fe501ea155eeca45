// Sends the games that were left unsaved in this browser, and are no longer on a table.

import { PREFIX } from "./game-store.js";
import { Session } from "./session.js";
import { isUnsaved } from "./state.js";

/** The ids that the server has refused. They wait for another page, which may follow a sign-in. */
const refused = new Set();

/**
 * Sends each game of this site and this player, oldest first, until the network fails. A session
 * does it, as in any other tab, so it is safe even while a tab is playing that game.
 * @param {{api: string, onTable?: string}} here
 * @param {Omit<import("./session.js").Effects, "after">} effects
 */
export async function sendUnsentGames({ api, onTable }, effects) {
  /** @type {import("./game-store.js").StoredGame[]} */
  const entries = effects.storage.listStored(PREFIX).map(([, entry]) => entry);
  for (const entry of entries.sort((one, other) => one.version - other.version)) {
    const { state, cards } = entry;
    const [startUrl, startBody] = JSON.parse(entry.table);
    const owner = effects.owner();
    const isOurs = startUrl.startsWith(api) && [null, owner].includes(entry.owner);
    if (!isOurs || !cards || !isUnsaved(state)) continue;
    if (state.id === onTable || refused.has(state.id)) continue;
    const start = { startUrl, startBody, game: null, gameId: state.id };
    const player = { player: owner, username: null };
    // The session gets no timers, so it tries once and is then forgotten.
    const session = new Session(
      { ...cards, ...start, ...player },
      { ...effects, owner: () => owner, after: () => () => {} },
    );
    await session.save();
    if (session.saveError === "retrying") return;
    if (session.saveError === "refused") refused.add(state.id);
  }
}
