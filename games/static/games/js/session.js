// One game between the browser and the server: the log as played here, and getting it stored.

import { call, ensurePlayer, gameUrl } from "./api.js";
import { dealsIn, legalMoves, replay, throughLastDeal } from "./rules.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {import("./api.js").Game} Game
 * @typedef {object} Setup
 * @property {import("./rules.js").Rules} rules
 * @property {string[]} opening
 * @property {Game | null} game
 * @property {Game["kind"]} kind What a new game would be.
 * @property {string} startUrl
 * @property {object} startBody
 * @property {boolean} hasPlayer
 * @property {string | null} username
 * @property {string} now
 * @property {string | null} closesAt
 * @property {string | null} settlesAt
 */

const SAVE_DELAY = 400;
const LONGEST_RETRY = 8000;

/** Fires `change`, and `overtaken` when the server's game replaces the one played here. */
export class Session extends EventTarget {
  /** As the server last told it. @type {Game | null} */
  game;
  /** @type {string[]} */
  moves;
  /** @type {"" | "retrying" | "refused"} */
  trouble = "";
  #setup;
  #key;
  #finish = false;
  // Counted, not compared: a request whose answer was lost may have changed the stored log.
  #edits = 0;
  #savedEdits = 0;
  #saving = false;
  #failures = 0;
  #refreshes = 0;
  #timer = 0;
  #otherTabs;

  /** @param {Setup} setup */
  constructor(setup) {
    super();
    this.#setup = setup;
    this.#key = `unsaved:${JSON.stringify([setup.username, setup.startUrl, setup.startBody])}`;
    this.game = setup.game;
    this.moves = setup.game?.moves ?? [];
    this.#otherTabs = new BroadcastChannel(this.#key);
    this.#otherTabs.onmessage = (event) => this.refresh(event.data);
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () =>
      this.unsaved ? this.save() : this.refresh(),
    );
    addEventListener("focus", () => this.refresh());
    this.#restore(recall(this.#key));
  }

  get dealt() {
    return this.game?.dealt ?? this.#setup.opening;
  }

  /** A deal has been asked for, and its cards have not come. It cannot be taken back. */
  get dealing() {
    return 4 + 4 * dealsIn(this.moves) > this.dealt.length;
  }

  get position() {
    return replay(
      this.#setup.rules,
      this.dealt,
      this.dealing ? this.moves.slice(0, -1) : this.moves,
    );
  }

  get unsaved() {
    return this.#edits > this.#savedEdits;
  }

  /** The server has the game as finished. */
  get over() {
    return this.game !== null && this.game.status !== "playing";
  }

  get playable() {
    const waiting = this.dealing || this.#finish || this.trouble === "refused";
    return !waiting && !this.over && legalMoves(this.position).length > 0;
  }

  get mayUndo() {
    return this.playable && this.moves.length > throughLastDeal(this.moves).length;
  }

  /** @param {string} move */
  play(move) {
    this.#edit([...this.moves, move]);
  }

  /** Has the server start the game, although no move has been made. */
  begin() {
    this.#edit(this.moves);
  }

  undo() {
    this.#edit(this.moves.slice(0, -1));
  }

  end() {
    this.#finish = true;
    this.#edit(this.moves);
  }

  /** Back to the opening. The new game begins with its first move. */
  again() {
    this.game = null;
    this.#take([]);
    this.#tell("change");
  }

  async save() {
    clearTimeout(this.#timer);
    if (this.#saving || !this.unsaved) return;
    this.#saving = true;
    try {
      while (this.unsaved && this.trouble !== "refused") {
        await (this.game ? this.#send(this.game) : this.#start());
        this.#keep();
        this.#tell("change");
      }
      this.#failures = 0;
      if (this.game) this.#otherTabs.postMessage(this.game.id);
    } catch {
      this.trouble = "retrying";
      const wait = Math.min(LONGEST_RETRY, 500 * 2 ** this.#failures++);
      this.#timer = setTimeout(() => this.save(), wait * (0.75 + Math.random() / 2));
      this.#tell("change");
    } finally {
      this.#saving = false;
    }
  }

  /** Catches up with what another tab or device has played. @param {string} [id] */
  async refresh(id = this.game?.id) {
    if (!id || this.unsaved || (this.over && id === this.game?.id)) return;
    const [turn, edits, known] = [++this.#refreshes, this.#edits, this.game];
    const answer = await call("GET", gameUrl(id)).catch(() => null);
    const isOutdated = turn !== this.#refreshes || edits !== this.#edits || known !== this.game;
    if (answer?.status !== 200 || isOutdated) return;
    const game = /** @type {Game} */ (answer.data);
    if (`${[game.id, game.status, game.moves]}` !== `${[known?.id, known?.status, known?.moves]}`) {
      this.#adopt(game);
      this.#tell("change");
    }
  }

  /** @param {string[]} moves */
  #edit(moves) {
    this.moves = moves;
    this.#edits += 1;
    this.#keep();
    this.#tell("change");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), this.game && this.playable ? SAVE_DELAY : 0);
  }

  /** The game starts with no moves, so that asking twice can never make two of them count. */
  async #start() {
    if (!this.#setup.hasPlayer) await ensurePlayer();
    const { status, data } = await call("POST", this.#setup.startUrl, this.#setup.startBody);
    const game = /** @type {Game | undefined} */ (status === 201 ? data : data.game);
    this.trouble = game ? "" : "refused";
    if (game) this.game = game;
    if (game && !this.#continues(game, this.moves)) this.#adopt(game);
  }

  /** @param {Game} game */
  async #send(game) {
    const edits = this.#edits;
    const log = { moves: this.moves, finish: this.#finish };
    const { status, data } = await call("PUT", gameUrl(game.id, "moves/"), log);
    this.trouble = status === 200 || data.game ? "" : "refused";
    if (status === 200) {
      this.game = data;
      this.#savedEdits = edits;
    } else if (data.game) {
      this.#adopt(data.game);
    }
  }

  /** @param {Game} game */
  #adopt(game) {
    this.game = game;
    this.#take(game.moves);
    this.#tell("overtaken");
  }

  /** @param {string[]} moves */
  #take(moves) {
    this.moves = moves;
    this.#finish = false;
    this.#savedEdits = this.#edits;
  }

  /** @param {Game} game @param {string[]} moves */
  #continues(game, moves) {
    const fixed = throughLastDeal(game.moves);
    return game.status === "playing" && fixed.every((move, index) => move === moves[index]);
  }

  #keep() {
    const unsaved = { id: this.game?.id ?? null, moves: this.moves, finish: this.#finish };
    remember(this.#key, this.unsaved ? unsaved : null);
  }

  /** @param {{id: string | null, moves: string[], finish: boolean} | null} kept */
  #restore(kept) {
    if (!kept) return;
    // Moves with no id began a game that the server may never have heard of.
    if (kept.id === null && this.over) this.game = null;
    const fits = this.game
      ? [null, this.game.id].includes(kept.id) && this.#continues(this.game, kept.moves)
      : kept.id === null;
    if (fits) {
      this.#finish = kept.finish;
      this.#edit(kept.moves);
    } else {
      this.#keep();
    }
  }

  /** @param {string} name */
  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
