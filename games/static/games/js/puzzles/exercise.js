// One round to play on the real table: a puzzle from the bank, or a mistake from a game.

import { LocalGame } from "../table/local.js";
import {
  discardable,
  discardOf,
  PILES,
  RANKS,
  replay,
  SUITS,
  WINNING_SCORE,
} from "../cards/rules.js";

/**
 * @typedef {object} Exercise
 * @property {import("../cards/rules.js").Rules} switches
 * @property {string[]} dealt Every card that is not in the stock.
 * @property {string[]} before A log that leads to the round's start.
 * @property {{played: string[][], better: string[][]}} tables
 * @property {string[]} goodTables
 * @property {string[]} answer
 */

/**
 * Makes up the start of a game that leads to a position, since a table draws only from a log.
 * The cards that have gone are dealt first, and each is discarded at once.
 * @param {string[][]} piles @param {string[]} unseen
 */
export function gameLeadingTo(piles, unseen) {
  const present = new Set([...piles.flat(), ...unseen]);
  const pack = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const gone = pack.filter((card) => !present.has(card));
  const rows = (pack.length - unseen.length) / PILES.length;
  const [dealt, before] = /** @type {string[][]} */ ([[], []]);
  for (let row = 0; row < rows; row++) {
    if (row > 0) before.push("d");
    piles.forEach((cards, pile) => {
      const card = cards[row - (rows - cards.length)];
      dealt.push(card ?? gone.pop());
      if (!card) before.push(discardOf(pile));
    });
  }
  return { dealt, before };
}

/** Writes the piles in sorted order, since their places make no difference.
 * @param {string[][]} piles */
const tableKey = (piles) =>
  piles
    .map((pile) => pile.join(" "))
    .sort()
    .join("|");

/** Judges the table that a try ends on. A test holds this to Python's `is_good_play`.
 * @param {Pick<Exercise, "tables" | "goodTables">} exercise
 * @param {{piles: string[][], stock: number}} end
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
 * One exercise at a time, as a game for the table. Drawing, finishing or winning ends the try:
 * a good play makes the game `over`, and any other starts the round again.
 */
export class ExerciseGame extends LocalGame {
  // Translators: The button that has a play of a puzzle judged. It is narrow.
  dealLabel = pgettext("puzzle", "Check");
  #exercise;
  #onVerdict;
  #isOver = false;

  /**
   * @param {Exercise} exercise
   * @param {(verdict: ReturnType<typeof verdictOn>, moves: string[]) => void} onVerdict
   */
  constructor(exercise, onVerdict) {
    super(exercise.switches, exercise.dealt);
    this.#exercise = exercise;
    this.#onVerdict = onVerdict;
    this.moves = exercise.before;
  }

  get over() {
    return this.#isOver;
  }

  /** The moves of the present try. */
  get tried() {
    return this.moves.slice(this.#exercise.before.length);
  }

  /** The position in which the round begins. */
  get start() {
    return replay(this.switches, this.dealt, this.#exercise.before);
  }

  /** Whether the present try looks finished, with no discard left, and would be refused. */
  get isWrongSoFar() {
    const isFinished = this.tried.length > 0 && discardable(this.position).length === 0;
    return isFinished && !this.over && verdictOn(this.#exercise, this.position) !== "good";
  }

  /** Whether the piles are those that the answer leaves. */
  get isOnBestTable() {
    return tableKey(this.position.piles) === tableKey(this.#exercise.tables.better);
  }

  /** @param {Exercise} exercise */
  open(exercise) {
    this.#exercise = exercise;
    this.#isOver = false;
    this.switches = exercise.switches;
    this.dealt = exercise.dealt;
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
    const { tried } = this;
    const verdict = verdictOn(this.#exercise, this.position);
    this.#isOver = verdict === "good";
    this.show(this.#isOver ? this.moves : this.#exercise.before);
    this.#onVerdict(verdict, tried);
    return true;
  }
}
