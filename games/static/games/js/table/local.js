// A game that is played in the browser alone, on the same table as a real one. Nothing is saved.

import * as rules from "../cards/rules.js";

/** Fires `change` after every move. Subclasses decide when the game is over. */
export class LocalGame extends EventTarget {
  game = null;
  dealing = false;
  /** @type {string[]} */
  moves = [];

  /** @param {rules.Rules} switches @param {string[]} dealt Every card that may be dealt. */
  constructor(switches, dealt) {
    super();
    this.switches = switches;
    this.dealt = dealt;
  }

  get position() {
    return rules.replay(this.switches, this.dealt, this.moves);
  }

  get over() {
    return this.position.cleared === rules.WINNING_SCORE;
  }

  get playable() {
    return !this.over && rules.legalMoves(this.position).length > 0;
  }

  get stuck() {
    return !this.over && !this.playable;
  }

  get mayUndo() {
    return !this.over && this.moves.length > rules.throughLastDeal(this.moves).length;
  }

  /** @param {string} move */
  play(move) {
    return this.show([...this.moves, move]);
  }

  undo() {
    return this.show(this.moves.slice(0, -1));
  }

  end() {
    return false;
  }

  /** Replaces the whole log. @param {string[]} moves */
  show(moves) {
    this.moves = moves;
    return this.dispatchEvent(new Event("change"));
  }
}
