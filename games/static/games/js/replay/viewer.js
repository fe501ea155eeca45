// The replay viewer. It steps or plays through a game, or through another play of one round.

import { Tableau } from "../cards/tableau.js";
import { byId } from "../common/dom.js";
import { dealsIn, replay } from "../cards/rules.js";
import { dealsLeft, fill, whatHappened } from "../cards/words.js";

const BEAT = 650;

export class Viewer {
  #game;
  #moves;
  #step = 0;
  #timer = 0;
  /** The step at which `#moves` leaves the game, if it is another way to play a round. */
  #fork = /** @type {number | null} */ (null);
  #onRound;
  #tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
  #scrub = /** @type {HTMLInputElement} */ (byId("scrub"));

  /** @param {{switches: import("../cards/rules.js").Rules, dealt: string[], moves: string[]}} game
   * @param {(round: number) => void} onRound */
  constructor(game, onRound) {
    this.#onRound = onRound;
    this.#game = game;
    this.#moves = game.moves;
    byId("back").onclick = () => this.stepBy(-1);
    byId("forward").onclick = () => this.stepBy(1);
    byId("play").onclick = () =>
      this.#timer
        ? this.#stop()
        : this.#playFrom(this.#step < this.#moves.length ? this.#step : (this.#fork ?? 0));
    byId("back-to-game").onclick = () => {
      byId("play").focus();
      this.showRound(this.round);
    };
    this.#scrub.oninput = () => {
      this.#stop();
      this.#go(this.#scrub.valueAsNumber);
    };
    byId("screen").style.setProperty("--tallest", String(tallestPile(game) + 1));
    this.#go(0);
  }

  get round() {
    return dealsIn(this.#moves.slice(0, this.#step));
  }

  /** @param {number} steps */
  stepBy(steps) {
    this.#stop();
    this.#go(this.#step + steps);
  }

  /** Plays one round from its start: as it was played, or with `other` moves.
   * @param {number} round @param {string[]} [other] */
  showRound(round, other) {
    const starts = this.#roundStarts;
    const start = starts[round];
    this.#follow(other ? start : null, other);
    const isToEnd = other || round + 1 === starts.length;
    this.#playFrom(start, isToEnd ? Infinity : starts[round + 1] - 1);
  }

  /** Shows the start of a round, and stays there. @param {number} round */
  goToRound(round) {
    this.#stop();
    this.#follow(null);
    this.#go(this.#roundStarts[round]);
  }

  /** The step at which each of the game's rounds begins. */
  get #roundStarts() {
    return [0, ...this.#game.moves.flatMap((move, index) => (move === "d" ? [index + 1] : []))];
  }

  /** Follows the game up to the step `fork`, and `other` moves from there.
   * @param {number | null} fork @param {string[]} [other] */
  #follow(fork, other = []) {
    const { moves } = this.#game;
    this.#fork = fork;
    this.#moves =
      fork === null ? moves : [...moves.slice(0, fork), ...other.filter((move) => move !== "d")];
    byId("back-to-game").hidden = fork === null;
  }

  /** Plays from one step to another. @param {number} start */
  #playFrom(start, end = Infinity) {
    const isAtEnd = () => this.#step >= Math.min(end, this.#moves.length);
    this.#stop();
    this.#go(start);
    if (isAtEnd()) return;
    byId("play").setAttribute("aria-pressed", "true");
    this.#timer = setInterval(() => {
      this.#go(this.#step + 1);
      if (isAtEnd()) this.#stop();
    }, BEAT);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    byId("play").setAttribute("aria-pressed", "false");
  }

  /** @param {number} wanted */
  #go(wanted) {
    if (this.#fork !== null && wanted < this.#fork) this.#follow(null);
    const step = Math.max(0, Math.min(wanted, this.#moves.length));
    const at = (/** @type {number} */ count) =>
      replay(this.#game.switches, this.#game.dealt, this.#moves.slice(0, count));
    const position = at(step);
    this.#tableau.draw(position, Math.abs(step - this.#step) === 1);
    this.#step = step;
    const happened =
      step > 0 ? whatHappened(at(step - 1), this.#moves[step - 1]) : gettext("The opening.");
    const name =
      this.#fork === null ? gettext("Round %(round)s.") : gettext("Round %(round)s, another way.");
    const told = `${fill(name, { round: this.round })} ${happened}`;
    byId("caption").textContent = told;
    this.#onRound(this.round);
    byId("cleared").textContent = fill(gettext("%(cleared)s cleared"), position);
    byId("stock").textContent = dealsLeft(position);
    Object.assign(this.#scrub, { max: this.#moves.length, value: step }).setAttribute(
      "aria-valuetext",
      told,
    );
  }
}

/** Returns the height of the game's tallest pile, by which the tableau is sized.
 * @param {{switches: import("../cards/rules.js").Rules, dealt: string[], moves: string[]}} game */
function tallestPile({ switches, dealt, moves }) {
  const positions = moves.map((_, index) => replay(switches, dealt, moves.slice(0, index + 1)));
  return Math.max(1, ...positions.flatMap(({ piles }) => piles.map((pile) => pile.length)));
}
