// Keeps one game in step between this tab, the browser's other tabs and the server. It runs the
// steps of state.js. The network, the storage and the clock are passed in, so tests can fake them.

import { GameStore } from "./game-store.js";
import * as rules from "../cards/rules.js";
import * as steps from "./state.js";

/**
 * @typedef {import("../common/api.js").Game} Game
 * @typedef {import("../common/api.js").Answer} Answer
 * @typedef {import("./state.js").State} State
 *
 * @typedef {object} Cards
 * @property {import("../cards/rules.js").Rules} switches
 * @property {string[]} opening
 * @property {string[]} [deck] A numbered deal's whole deck, with which play needs no server.
 *
 * @typedef {object} Player
 * @property {string | null} player
 * @property {string | null} username
 *
 * @typedef {object} Start
 * @property {Game | null} game
 * @property {string} startUrl
 * @property {{number?: number}} startBody
 * @property {string | null} [gameId] The id of the stored game to resume, if it is not `game`.
 * @property {boolean} [isStoredPage]
 * @property {boolean} [isLive] Other players watch the count, so no move waits for a draw.
 *
 * @typedef {Cards & Player & Start} Setup
 *
 * @typedef {object} Day What a play page is told about its day.
 * @property {Game["kind"]} kind The kind that a new game would have.
 * @property {string | null} firstTry The id of the viewer's finished first try.
 * @property {string} now
 * @property {string | null} closesAt
 * @property {string | null} settlesAt
 *
 * @typedef {object} Server Each call throws if it failed and should be repeated.
 * @property {() => Promise<unknown>} ensurePlayer
 * @property {(url: string, body: object, owner: string | null) => Promise<Answer>} startGame
 * @property {(id: string, body: steps.Save, owner: string | null) => Promise<Answer>} saveMoves
 * @property {(id: string) => Promise<Answer>} loadGame
 *
 * @typedef {object} Effects
 * @property {Server} server
 * @property {import("./game-store.js").Storage} storage Tabs share their moves through it.
 * @property {() => string | null} owner Returns the named account that plays, if there is one.
 * @property {() => number} now
 * @property {(delay: number, act: () => void) => () => void} after Returns a function to cancel.
 * @property {() => boolean} [mayWait] Whether a move may now wait for a draw or a pause.
 * @property {() => number} random
 * @property {() => string} newId
 */

// The moves between two draws are saved with the next draw, or after a pause of this length.
const PAUSE = 5000;
// Moves that may not wait are still saved together, if they come in a quick run.
const SAVE_DELAY = 400;
// Other tabs wait this long for the tab that made a move to save it, and then save it themselves.
const OTHER_TAB_DELAY = 2000;
const LONGEST_RETRY = 8000;

/** Fires `change`, and before it `replaced` when a log from elsewhere replaces the one shown. */
export class Session extends EventTarget {
  /** @type {"" | "retrying" | "refused"} */
  saveError = "";
  /** Moves are waiting for a draw or a pause, so no save is late. */
  isWaiting = false;
  /** @type {State} */
  #state;
  #setup;
  #effects;
  #store;
  /** @type {{state: State, position: rules.Position} | undefined} */
  #replayed;
  #isFollowing = false;
  #isSaving = false;
  #isRefreshing = false;
  #failures = 0;
  #cancelSave = () => {};

  /** @param {Setup} setup @param {Effects} effects */
  constructor(setup, effects) {
    super();
    this.#setup = setup;
    this.#effects = effects;
    this.#store = new GameStore(setup, effects);
    this.#state = this.#store.resume(effects.newId) ?? steps.stateOf(setup.game);
    // Another tab may have saved while this page was on its way.
    const stored = this.#store.find(this.#state.id);
    if (this.unsaved) this.#saveAfter(0);
    else if (stored && !steps.sameLog(stored.moves, this.moves)) this.refresh();
  }

  get phase() {
    return steps.phaseOf(this.#state);
  }

  get id() {
    return this.#state.id;
  }

  get game() {
    return this.#state.game;
  }

  get moves() {
    return this.#state.moves;
  }

  get dealt() {
    const { deck, opening } = this.#setup;
    return deck?.slice(0, rules.cardsDealtBy(this.moves)) ?? this.game?.dealt ?? opening;
  }

  /** A deal has been asked for, and its cards have not come. It cannot be taken back. */
  get dealing() {
    return rules.cardsDealtBy(this.moves) > this.dealt.length;
  }

  get position() {
    // One tap asks for the position a dozen times, so each state's moves are replayed only once.
    if (this.#replayed?.state !== this.#state) {
      const shown = this.dealing ? this.moves.slice(0, -1) : this.moves;
      const position = rules.replay(this.#setup.switches, this.dealt, shown);
      this.#replayed = { state: this.#state, position };
    }
    return this.#replayed.position;
  }

  get unsaved() {
    return steps.isUnsaved(this.#state);
  }

  /** The server has the game as finished, or it is a practice game that ended offline. */
  get over() {
    return this.phase === "over" || Boolean(this.#state.endedOffline);
  }

  get playable() {
    return this.#takesInput && rules.legalMoves(this.position).length > 0;
  }

  /** No move is left, and the game waits for the player to undo or to finish. */
  get stuck() {
    if (!this.#takesInput || this.playable) return false;
    return this.phase === "saved" || this.#mayUndoLoss;
  }

  get mayUndo() {
    const hasMoved = this.moves.length > rules.throughLastDeal(this.moves).length;
    return hasMoved && (this.playable || this.stuck);
  }

  get #takesInput() {
    return !(this.over || this.dealing || this.#state.finish || this.saveError === "refused");
  }

  /** The game is lost after a choice in this round, so it stays open for an undo. */
  get #mayUndoLoss() {
    return !this.dealing && rules.lostAfterChoice(this.#setup.switches, this.dealt, this.moves);
  }

  /** Makes a move. Like `undo` and `end`, it returns false if another tab has changed the log.
   * @param {string} move */
  play(move) {
    return this.#edit(() => this.playable && { moves: [...this.moves, move] });
  }

  undo() {
    return this.#edit(() => this.mayUndo && { moves: this.moves.slice(0, -1) });
  }

  end() {
    return this.#edit(() => this.#takesInput && { finish: true });
  }

  /** Has the server start the game, although no move has been made. */
  begin() {
    return this.#edit(() => this.phase === "opening" && {});
  }

  /** Returns to the opening after a finished game. The next move starts a new game. */
  again() {
    this.followTabs();
    if (this.over) this.#show(steps.stateOf(null));
  }

  /** Shows what the browser's other tabs have played, saved or not. */
  followTabs() {
    const before = this.#state;
    const sameGame = this.#store.changeFromOtherTab(before.id);
    if (sameGame) this.#showFromElsewhere(sameGame);
    const nextGame = (this.over || this.phase === "opening") && this.#store.anyChangeFromOtherTab();
    if (nextGame) this.#showFromElsewhere(nextGame);
    if (this.#state === before) return;
    this.#isFollowing = true;
    this.#saveAfter(OTHER_TAB_DELAY);
  }

  /** Saves or refreshes. Call it when the network or the player returns, or the page is hidden. */
  wake() {
    this.followTabs();
    if (!this.unsaved) this.refresh();
    else if (this.#isFollowing) this.#saveAfter(OTHER_TAB_DELAY / 2);
    else this.save();
  }

  async save() {
    this.#cancelSave();
    this.isWaiting = false;
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      this.followTabs();
      while (this.unsaved) {
        const isAnswered = await (this.game ? this.#send() : this.#start());
        this.#failures = 0;
        this.#setSaveError(isAnswered ? "" : "refused");
        if (!isAnswered) break;
      }
    } catch {
      this.#setSaveError(this.unsaved ? "retrying" : "");
      this.#endIfOffline();
      const wait = Math.min(LONGEST_RETRY, 500 * 2 ** this.#failures++);
      this.#saveAfter(wait * (0.75 + this.#effects.random() / 2));
    } finally {
      this.#isSaving = false;
    }
  }

  /** Sends the changes that wait for a save's answer. Call it when the page will not get that. */
  leave() {
    const body = steps.nextSave(this.#state, this.#mayUndoLoss);
    if (!body || !this.id) return;
    // The stored state stays as it is, so the next page sends them again if they do not arrive.
    this.#effects.server.saveMoves(this.id, body, this.#store.ownerOf(this.#state)).catch(() => {});
  }

  /** Loads the stored game, which another device or the deadline may have changed. */
  async refresh() {
    const asked = this.#state;
    if (!asked.game || this.phase !== "saved" || this.#isRefreshing) return;
    this.#isRefreshing = true;
    const answer = await this.#effects.server.loadGame(asked.game.id).catch(() => null);
    this.#isRefreshing = false;
    this.followTabs();
    if (answer?.status !== 200 || this.#state !== asked) return;
    const game = /** @type {Game} */ (answer.data);
    const hasChanged =
      game.revision !== asked.game.revision || !steps.sameLog(game.moves, this.moves);
    if (game.status !== "playing" || hasChanged) this.#receive(steps.replaced(asked, game));
  }

  /** @param {() => Partial<State> | false} change */
  #edit(change) {
    const seen = this.moves;
    this.followTabs();
    const changed = steps.sameLog(seen, this.moves) && change();
    if (!changed) return false;
    const state = { ...this.#state, id: this.#state.id ?? this.#effects.newId(), ...changed };
    this.#isFollowing = false;
    this.#store.put(state);
    this.#show(state);
    this.#endIfOffline();
    this.#saveAfter(this.#delayAfterEdit);
    return true;
  }

  get #delayAfterEdit() {
    if (!this.game || !this.playable) return 0;
    const isBetweenDraws = steps.startsWith(this.game.moves, rules.throughLastDeal(this.moves));
    const isQuiet = !this.saveError && !this.#isSaving;
    return isBetweenDraws && isQuiet && this.#effects.mayWait?.() ? PAUSE : SAVE_DELAY;
  }

  /** Shows a finished practice game as over, if the server cannot be reached to say so. */
  #endIfOffline() {
    if (!this.#setup.deck || this.saveError !== "retrying") return;
    if (this.over || this.playable || this.stuck) return;
    const state = { ...this.#state, endedOffline: true };
    this.#store.put(state);
    this.#show(state);
  }

  /** Asks the server to start the game. Returns false if it refuses for good. */
  async #start() {
    const { server } = this.#effects;
    const { id } = this.#state;
    if (!this.#setup.player) await server.ensurePlayer();
    const body = { ...this.#setup.startBody, id };
    const owner = this.#store.ownerOf(this.#state);
    const { status, data } = await server.startGame(this.#setup.startUrl, body, owner);
    this.followTabs();
    if (this.#state.id !== id || this.game) return true;
    const game = /** @type {Game | undefined} */ (status === 201 ? data : data.game);
    if (status === 400 && !this.#state.formerId) {
      // The id belongs to a game of an earlier guest, whose cookie is gone, so a new id is needed.
      this.#receive({ ...this.#state, id: this.#effects.newId(), formerId: id });
      return true;
    }
    if (!game) return false;
    // The server may answer with a game that was already running. Its unsaved moves then win.
    const stored = game.id === id ? undefined : this.#store.find(game.id);
    this.#receive(
      stored && steps.isUnsaved(stored)
        ? { ...stored, formerId: id }
        : steps.reconciled(this.#state, game),
    );
    return true;
  }

  /** Sends the log. Returns false if the server refuses it for good. */
  async #send() {
    if (!this.#state.sending) {
      this.#state = steps.sent(this.#state, this.#effects.newId(), this.#mayUndoLoss);
      this.#store.put(this.#state);
    }
    const { id, sending } = /** @type {State & {id: string, sending: {}}} */ (this.#state);
    const owner = this.#store.ownerOf(this.#state);
    const { status, data } = await this.#effects.server.saveMoves(id, sending.body, owner);
    this.followTabs();
    // Another tab has had the answer already.
    if (this.#state.sending?.id !== sending.id) return true;
    if (status === 200) this.#receive(steps.accepted(this.#state, data));
    else if (!data.game) return false;
    else if (data.code === "log_conflict") this.#receive(steps.reconciled(this.#state, data.game));
    else this.#receive(steps.replaced(this.#state, data.game));
    return true;
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    this.#cancelSave();
    this.isWaiting = delay === PAUSE;
    if (this.unsaved) this.#cancelSave = this.#effects.after(delay, () => this.save());
  }

  /** @param {Session["saveError"]} saveError */
  #setSaveError(saveError) {
    if (saveError === this.saveError) return;
    this.saveError = saveError;
    this.dispatchEvent(new Event("change"));
  }

  /** Takes a state from the server, and shares it with the other tabs. @param {State} state */
  #receive(state) {
    this.#store.put(state);
    this.#showFromElsewhere(state);
  }

  /** @param {State} state */
  #showFromElsewhere(state) {
    this.#show(state, !steps.sameLog(state.moves, this.moves));
  }

  /** @param {State} state */
  #show(state, isReplaced = false) {
    this.#state = state;
    if (!this.unsaved) this.saveError = "";
    if (isReplaced) this.dispatchEvent(new Event("replaced"));
    this.dispatchEvent(new Event("change"));
  }
}
