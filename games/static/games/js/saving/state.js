// The phases of saving a game to the server, and the pure functions that step between them.
//
//   opening --edit--> starting --started--> unsaved <--edit-- saved
//      ^                                    |    ^              ^
//    again                                send   +--answered----+
//      |                                    v    |
//    over <-------------answered----------- sending
//
// The player may edit in every phase but `over`. A save that has left is repeated as it was until
// it is answered. It names the revision that it builds on, so the server refuses a late copy.

/**
 * @typedef {import("../common/api.js").Game} Game
 * @typedef {object} Save
 * @property {string[]} moves
 * @property {string[]} base The stored log that `moves` replaces.
 * @property {number} [revision] The revision of `base`.
 * @property {boolean} finish
 * @property {boolean} keep_open
 *
 * @typedef {object} State
 * @property {string | null} id The browser makes it, so that a start can safely be repeated.
 * @property {string | null} formerId The id that the browser first made, if it was replaced.
 * @property {Game | null} game The game in the server's latest answer.
 * @property {string[]} moves The log as played in this browser.
 * @property {boolean} finish The player has asked to end the game.
 * @property {boolean} [endedOffline] The game was shown as over before the server knew of it.
 * @property {{id: string, body: Save} | null} sending The save that awaits its answer.
 * @typedef {"opening" | "starting" | "unsaved" | "sending" | "saved" | "over"} Phase
 */

/** @param {string[]} log @param {string[]} start */
export const startsWith = (log, start) => start.every((move, index) => move === log[index]);

/** @param {string[]} one @param {string[]} other */
export const sameLog = (one, other) => one.length === other.length && startsWith(one, other);

/** Returns a game's state with nothing to save. @param {Game | null} game @returns {State} */
export const stateOf = (game) => ({
  id: game?.id ?? null,
  formerId: null,
  game,
  moves: game?.moves ?? [],
  finish: false,
  sending: null,
});

/** @param {State} state @returns {Phase} */
export function phaseOf({ id, game, moves, finish, sending }) {
  if (!game) return id ? "starting" : "opening";
  if (game.status !== "playing") return "over";
  if (sending) return "sending";
  return finish || !sameLog(moves, game.moves) ? "unsaved" : "saved";
}

/** @param {State} state */
export const isUnsaved = (state) => ["starting", "unsaved", "sending"].includes(phaseOf(state));

/** @param {State} state @param {string} id @param {boolean} keepOpen @returns {State} */
export function sent(state, id, keepOpen) {
  const { moves, finish, game } = state;
  const base = { base: game?.moves ?? [], revision: game?.revision };
  const body = { moves, ...base, finish, keep_open: keepOpen && !finish };
  return { ...state, sending: { id, body } };
}

/** Returns the state after a save is accepted. Moves made since it left are still unsaved.
 * @param {State} state @param {Game} game @returns {State} */
export const accepted = (state, game) =>
  game.status === "playing" ? { ...state, game, sending: null } : replaced(state, game);

/** Returns the save that would follow the one under way, if the log has changed since that left.
 * @param {State} state @param {boolean} keepOpen @returns {Save | undefined} */
export function nextSave(state, keepOpen) {
  if (!state.game || !state.sending) return undefined;
  const { moves, base, finish } = state.sending.body;
  const revision = state.game.revision + (sameLog(moves, base) ? 0 : 1);
  const next = accepted(state, { ...state.game, moves, revision });
  return !finish && isUnsaved(next) ? sent(next, "", keepOpen).sending?.body : undefined;
}

/** Returns the state after the server reports a log from elsewhere. The local log is kept only
 * if it continues that one.
 * @param {State} state @param {Game} game @returns {State} */
export function reconciled(state, game) {
  const stored = replaced(state, game);
  const addsToIt = game.status === "playing" && startsWith(state.moves, game.moves);
  const { moves, finish, endedOffline } = state;
  return addsToIt ? { ...stored, moves, finish, endedOffline } : stored;
}

/** @param {State} state @param {Game} game @returns {State} */
export const replaced = (state, game) => ({
  ...stateOf(game),
  formerId: state.id === game.id ? state.formerId : state.id,
  endedOffline: state.endedOffline && game.status !== "playing",
});
