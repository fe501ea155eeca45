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
