// The states of a game on its way to the server, and the steps between them. All of it is pure.
//
//   opening --edit--> starting --started--> unsaved <--edit-- saved
//      ^                                    |    ^              ^
//    again                                send   +--answered----+
//      |                                    v    |
//    over <-------------answered----------- sending
//
// The player may edit in every phase but `over`. A save that has left is repeated as it was until
// it is answered, so the stored log is either its `base` or its `moves`, or else another device's.

/**
 * @typedef {import("./api.js").Game} Game
 * @typedef {{moves: string[], base: string[], finish: boolean, keep_open: boolean}} Save
 * @typedef {object} State
 * @property {string | null} id Made here before the server hears of it, so a start can be repeated.
 * @property {string | null} formerId The id first made here, if the game had to take another.
 * @property {Game | null} game As the server last told it.
 * @property {string[]} moves As played here.
 * @property {boolean} finish The player has asked to end the game.
 * @property {{id: string, body: Save} | null} sending The save that awaits its answer.
 * @typedef {"opening" | "starting" | "unsaved" | "sending" | "saved" | "over"} Phase
 */

/** @param {string[]} log @param {string[]} start */
export const startsWith = (log, start) => start.every((move, index) => move === log[index]);

/** @param {string[]} one @param {string[]} other */
export const sameLog = (one, other) => one.length === other.length && startsWith(one, other);

/** With nothing to save. @param {Game | null} game @returns {State} */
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
  const body = { moves, base: game?.moves ?? [], finish, keep_open: keepOpen && !finish };
  return { ...state, sending: { id, body } };
}

/** The server took the save. What was played meanwhile is still to be sent.
 * @param {State} state @param {Game} game @returns {State} */
export const accepted = (state, game) =>
  game.status === "playing" ? { ...state, game, sending: null } : replaced(state, game);

/** The server told of a log that did not come from here. Ours stands if it only adds to that one.
 * @param {State} state @param {Game} game @returns {State} */
export function reconciled(state, game) {
  const stored = replaced(state, game);
  const addsToIt = game.status === "playing" && startsWith(state.moves, game.moves);
  return addsToIt ? { ...stored, moves: state.moves, finish: state.finish } : stored;
}

/** @param {State} state @param {Game} game @returns {State} */
export const replaced = (state, game) => ({
  ...stateOf(game),
  formerId: state.id === game.id ? state.formerId : state.id,
});
