// Steps, scrubs and plays through a log, or through another way to play one of its rounds.

import { Tableau } from "./tableau.js";
import { byId } from "./dom.js";
import { dealsIn, replay } from "./rules.js";
import { dealsLeft, fill, whatHappened } from "./words.js";

const BEAT = 650;

export class Viewer {
  #game;
  #moves;
  #step = 0;
  #timer = 0;
  #caption = "";
  #tableau = new Tableau(byId("tableau"), byId("stock"), byId("cleared"));
  #scrub = /** @type {HTMLInputElement} */ (byId("scrub"));

  /** @param {{switches: import("./rules.js").Rules, dealt: string[], moves: string[]}} game */
  constructor(game) {
    this.#game = game;
    this.#moves = game.moves;
    byId("back").onclick = () => this.stepBy(-1);
    byId("forward").onclick = () => this.stepBy(1);
    byId("play").onclick = () =>
      this.#timer ? this.#stop() : this.#playFrom(this.#step % this.#moves.length || 0);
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
   * @param {number} round @param {string[]} [other] @param {string} [caption] */
  showRound(round, other, caption = "") {
    const { moves } = this.#game;
    const starts = [0, ...moves.flatMap((move, index) => (move === "d" ? [index + 1] : []))];
    const start = starts[round];
    this.#moves = other
      ? [...moves.slice(0, start), ...other.filter((move) => move !== "d")]
      : moves;
    this.#caption = caption;
    byId("back-to-game").hidden = !other;
    this.#playFrom(
      start,
      other || round + 1 === starts.length ? this.#moves.length : starts[round + 1] - 1,
    );
  }

  /** @param {number} start @param {number} [end] */
  #playFrom(start, end = this.#moves.length) {
    this.#stop();
    this.#go(start);
    if (start >= end) return;
    byId("play").setAttribute("aria-pressed", "true");
    this.#timer = setInterval(() => {
      this.#go(this.#step + 1);
      if (this.#step >= end) this.#stop();
    }, BEAT);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    byId("play").setAttribute("aria-pressed", "false");
  }

  /** @param {number} wanted */
  #go(wanted) {
    const step = Math.max(0, Math.min(wanted, this.#moves.length));
    const at = (/** @type {number} */ count) =>
      replay(this.#game.switches, this.#game.dealt, this.#moves.slice(0, count));
    const position = at(step);
    this.#tableau.draw(position, Math.abs(step - this.#step) === 1);
    this.#step = step;
    const happened =
      step > 0 ? whatHappened(at(step - 1), this.#moves[step - 1]) : gettext("The opening.");
    const told = `${fill(gettext("Round %(round)s."), { round: this.round })} ${happened}`;
    byId("caption").textContent = this.#caption || told;
    byId("cleared").textContent = fill(gettext("%(cleared)s cleared"), position);
    byId("stock").textContent = dealsLeft(position);
    Object.assign(this.#scrub, { max: this.#moves.length, value: step }).setAttribute(
      "aria-valuetext",
      told,
    );
  }
}

/** The tableau is sized for this, and one more for another way to play a round.
 * @param {{switches: import("./rules.js").Rules, dealt: string[], moves: string[]}} game */
function tallestPile({ switches, dealt, moves }) {
  const positions = moves.map((_, index) => replay(switches, dealt, moves.slice(0, index + 1)));
  return Math.max(1, ...positions.flatMap(({ piles }) => piles.map((pile) => pile.length)));
}
