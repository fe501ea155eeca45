// Another try at a round that a review called a mistake.

import { LocalGame } from "./local.js";
import { WINNING_SCORE } from "./rules.js";

/**
 * @typedef {object} Exercise
 * @property {number} round
 * @property {string[]} before The log up to the round's start.
 * @property {{played: string[][], better: string[][]}} tables
 * @property {string[]} goodTables
 * @property {string[]} answer
 */

/** Writes the piles in sorted order, since their places make no difference.
 * @param {string[][]} piles */
const tableKey = (piles) =>
  piles
    .map((pile) => pile.join(" "))
    .sort()
    .join("|");

/** Judges the table that a try ends on. A test holds this to Python's `is_good_play`.
 * @param {Exercise} exercise @param {{piles: string[][], stock: number}} end
 * @returns {"good" | "as played" | "worse"} */
export function verdictOn({ tables, goodTables }, { piles, stock }) {
  const isGood =
    stock > 0
      ? goodTables.includes(tableKey(piles))
      : piles.flat().length <= tables.better.flat().length;
  if (isGood) return "good";
  return tableKey(piles) === tableKey(tables.played) ? "as played" : "worse";
}

/**
 * One exercise at a time, as a game for the table. Dealing, finishing or winning ends the try:
 * a good play makes the game `over`, and any other starts the round again.
 */
export class ExerciseGame extends LocalGame {
  dealLabel = gettext("Check");
  #exercise;
  #onVerdict;
  #isOver = false;

  /**
   * @param {import("./rules.js").Rules} switches @param {string[]} dealt @param {Exercise} exercise
   * @param {(verdict: ReturnType<typeof verdictOn>) => void} onVerdict
   */
  constructor(switches, dealt, exercise, onVerdict) {
    super(switches, dealt);
    this.#exercise = exercise;
    this.#onVerdict = onVerdict;
    this.moves = exercise.before;
  }

  get over() {
    return this.#isOver;
  }

  /** @param {Exercise} exercise */
  open(exercise) {
    this.#exercise = exercise;
    this.#isOver = false;
    this.show(exercise.before);
  }

  /** Shows the first `count` moves of the answer, and takes no more input. @param {number} count */
  showAnswer(count) {
    const { before, answer } = this.#exercise;
    this.#isOver = true;
    this.show([...before, ...answer.slice(0, count)]);
  }

  /** @param {string} move */
  play(move) {
    if (move === "d") return this.end();
    super.play(move);
    if (this.position.cleared === WINNING_SCORE) this.end();
    return true;
  }

  end() {
    const verdict = verdictOn(this.#exercise, this.position);
    this.#isOver = verdict === "good";
    this.show(this.#isOver ? this.moves : this.#exercise.before);
    this.#onVerdict(verdict);
    return true;
  }
}
