// Takes the discards for a player who asks for that, one at a time, as ordinary moves.

import { options } from "./options.js";
import { discardable } from "./rules.js";

// Long enough to see the dealt cards land, and then each discard leave.
const AFTER_DEAL = 560;
const AFTER_MOVE = 240;

export class AutoDiscard {
  /** Only a move made in this tab sets it going: not opening a page, nor another tab's undo. */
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

  /** The player wants this round another way, so the rest of it is theirs. */
  undone() {
    this.#isRoundUndone = true;
    this.stop();
  }

  stop() {
    this.#isArmed = false;
  }

  /** Called whenever the table changes. @param {boolean} isCardLifted */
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
