// The option “Take discards for me”. It makes each discard as an ordinary move, one at a time.

import { options } from "./options.js";
import { discardable } from "./rules.js";

// These delays let the player see the dealt cards land, and each discard leave.
const AFTER_DEAL = 560;
const AFTER_MOVE = 240;

export class AutoDiscard {
  /** Discarding starts only after a move in this tab, not on a page load or another tab's undo. */
  #isArmed = false;
  #isRoundUndone = false;
  #timer = 0;
  #session;
  #discard;

  /** @param {import("./table.js").Play} session @param {(pile: number) => void} discard */
  constructor(session, discard) {
    this.#session = session;
    this.#discard = discard;
  }

  get isBusy() {
    return this.#timer !== 0;
  }

  /** @param {string} move */
  played(move) {
    this.#isRoundUndone &&= move !== "d";
    this.#isArmed = !this.#isRoundUndone;
  }

  /** Stops discarding until the next deal, since the player wants to play this round by hand. */
  undone() {
    this.#isRoundUndone = true;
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
    if (pile === undefined) return;
    const delay = moves.at(-1) === "d" ? AFTER_DEAL : AFTER_MOVE;
    this.#timer = setTimeout(() => this.#discard(pile), delay);
  }
}
