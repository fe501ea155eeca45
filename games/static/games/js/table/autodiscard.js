// The option “Take discards for me”. It makes each discard as an ordinary move, one at a time.
// It makes none just before the last draw, where the win can hang on holding a card back.

import { options } from "./options.js";
import { discardable, holdingMayPay } from "../cards/rules.js";
import { getStored, setStored } from "../common/storage.js";

// These delays let the player see the dealt cards land, and each discard leave.
const AFTER_DEAL = 560;
const AFTER_MOVE = 240;
// A tap this soon after a discard was aimed before its card left.
const REACTION_TIME = 400;

export class AutoDiscard {
  /** Discarding never makes a game's first move, and stops when another tab takes over. */
  #isArmed;
  #isRoundUndone;
  #timer = 0;
  #discardedAt = -Infinity;
  #session;
  #discard;

  /** @param {import("./table.js").TableGame} session @param {(pile: number) => void} discard */
  constructor(session, discard) {
    this.#session = session;
    this.#discard = discard;
    this.#isRoundUndone = getStored("undone") === String(session.dealt);
    this.#isArmed = session.moves.length > 0 && !this.#isRoundUndone;
  }

  get isBusy() {
    return this.#timer !== 0;
  }

  /** Whether cards are leaving, so that a tap may land on the card under the one that was meant. */
  get mayMisleadTap() {
    return this.isBusy || performance.now() - this.#discardedAt < REACTION_TIME;
  }

  /** @param {string} move */
  played(move) {
    if (this.#isRoundUndone && move === "d") {
      this.#isRoundUndone = false;
      setStored("undone", null);
    }
    this.#isArmed = !this.#isRoundUndone;
  }

  /** Stops discarding until the next draw, since the player wants to play this round by hand. */
  undone() {
    this.#isRoundUndone = true;
    // The cards turned up so far identify the round after a reload.
    if (options.autoDiscard) setStored("undone", String(this.#session.dealt));
    this.stop();
  }

  stop() {
    this.#isArmed = false;
  }

  /** Schedules the next discard. Call it whenever the table changes. @param {boolean} isCardLifted */
  plan(isCardLifted) {
    const { playable, position, moves } = this.#session;
    const [pile] = discardable(position);
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!options.autoDiscard || !this.#isArmed || !playable || isCardLifted) return;
    if (pile === undefined || holdingMayPay(position)) return;
    const delay = moves.at(-1) === "d" ? AFTER_DEAL : AFTER_MOVE;
    this.#timer = setTimeout(() => {
      this.#discardedAt = performance.now();
      this.#discard(pile);
    }, delay);
  }
}
