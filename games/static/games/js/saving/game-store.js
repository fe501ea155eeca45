// Stores the state of each game on one deal in the browser, for other tabs and for later visits.

import { throughLastDeal } from "../cards/rules.js";
import { isUnsaved, startsWith, stateOf } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {object} StoredGame
 * @property {string} table The address and the body that start a game on this deal, as JSON.
 * @property {string | null} owner The account that played. See handover.js.
 * @property {number} version
 * @property {State} state
 * @property {import("./session.js").Cards} [cards] Entries from release 1.1 have none.
 *
 * @typedef {object} Storage
 * @property {(prefix: string) => [string, any][]} listStored
 * @property {(key: string, value: unknown) => void} setStored
 */

export const PREFIX = "game:";
const PREFIX_OF_1_0 = "unsaved:";
const DAY = 24 * 60 * 60 * 1000;

/** The games of one deal in the browser's storage. Each write gets a higher `version`, by which
 * other tabs notice it. */
export class GameStore {
  #setup;
  #storage;
  #now;
  #table;
  #owner;
  /** The version of the newest entry that this tab has written or read. */
  #version = 0;

  /** @param {import("./session.js").Setup} setup @param {import("./session.js").Effects} effects */
  constructor(setup, { storage, now, owner }) {
    this.#setup = setup;
    this.#storage = storage;
    this.#now = now;
    this.#table = JSON.stringify([setup.startUrl, setup.startBody]);
    this.#owner = owner;
  }

  /** Returns the state that an earlier page left unsaved, if any.
   * @param {() => string} newId */
  resume(newId) {
    for (const [key, { version, state }] of this.#storage.listStored(PREFIX)) {
      if (!isUnsaved(state) && version < this.#now() - DAY) this.#storage.setStored(key, null);
    }
    this.#convertOld(newId);
    const entries = this.#entries();
    this.#version = entries[0]?.version ?? 0;
    const unsaved = entries.filter(({ state }) => isUnsaved(state));
    const own = entries.filter(
      ({ state, owner }) => !state.endedOffline && [null, this.#owner()].includes(owner),
    );
    const { game, gameId, isStoredPage } = this.#setup;
    const entry =
      unsaved.find(({ state }) => state.id === (gameId ?? game?.id)) ??
      // A stored page names no game, so the browser's own copy of a running one takes its place.
      own.find(({ state }) => !state.game || (isStoredPage && state.game.status === "playing"));
    return entry?.state;
  }

  /** @param {string | null} id */
  find(id) {
    return this.#entries().find(({ state }) => state.id === id)?.state;
  }

  /** Returns a game's state, if another tab has changed it. @param {string | null} id */
  changeFromOtherTab(id) {
    return this.#newerState(({ state }) => id !== null && [state.id, state.formerId].includes(id));
  }

  /** Returns the state of any game that another tab has changed or started. */
  anyChangeFromOtherTab() {
    // A game that ended offline is sent later, which must not bring it back to the table.
    return this.#newerState(({ owner, state }) => !state.endedOffline && owner === this.#owner());
  }

  /** Returns the account that a game must be saved to. Once it has one, that never changes.
   * @param {State} state */
  ownerOf({ id, formerId }) {
    const entry = this.#entries().find(({ state }) => [id, formerId].includes(state.id));
    return entry?.owner ?? this.#owner();
  }

  /** Stores a game's state, in place of any earlier one. @param {State} state */
  put(state) {
    const newest = Math.max(this.#version, this.#entries()[0]?.version ?? 0);
    this.#version = Math.max(this.#now(), newest + 1);
    const entry = { table: this.#table, owner: this.ownerOf(state), version: this.#version, state };
    const { switches, opening, deck } = this.#setup;
    this.#storage.setStored(PREFIX + state.id, { ...entry, cards: { switches, opening, deck } });
    if (state.formerId) this.#storage.setStored(PREFIX + state.formerId, null);
  }

  /** Returns the newest matching state that this tab has not seen, and marks it as seen.
   * @param {(entry: StoredGame) => boolean} matches */
  #newerState(matches) {
    const entry = this.#entries().find((entry) => entry.version > this.#version && matches(entry));
    if (entry) this.#version = entry.version;
    return entry?.state;
  }

  /** Lists this deal's entries, newest first. @returns {StoredGame[]} */
  #entries() {
    const entries = this.#storage.listStored(PREFIX).map(([, entry]) => entry);
    return entries
      .filter(({ table }) => table === this.#table)
      .sort((one, other) => other.version - one.version);
  }

  /** Converts the unsaved logs of release 1.0, which were stored by player's name with no base.
   * @param {() => string} newId */
  #convertOld(newId) {
    const { game, username } = this.#setup;
    const running = game?.status === "playing" ? game : null;
    const stored = running?.moves ?? [];
    for (const [key, { id, moves, finish }] of this.#storage.listStored(PREFIX_OF_1_0)) {
      const [name, ...table] = JSON.parse(key.slice(PREFIX_OF_1_0.length));
      const isMine = id ? id === game?.id : [null, username].includes(name);
      if (!isMine || JSON.stringify(table) !== this.#table) continue;
      const losesNothing =
        startsWith(moves, throughLastDeal(stored)) && moves.length >= stored.length;
      if (losesNothing && (running || !id)) {
        this.put({ ...stateOf(running), id: running?.id ?? newId(), moves, finish });
      }
      this.#storage.setStored(key, null);
    }
  }
}
