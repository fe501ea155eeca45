// The cards and the advice of the guided game, which is the end of a game. It teaches the three
// moves, that an ace at the bottom closes a pile, and that a high card can be worth holding.

import * as rules from "../cards/rules.js";
import { fill, label } from "../cards/words.js";

/** @typedef {import("../table/messages.js").Message} Message */

// Each round is the four cards that it turns up, and a play of them that wins.
const FIRST_ROUNDS = [
  ["7D AD AS AH", "x1 d"],
  // A♣ could end this round in the last gap, and no play would then win.
  ["9C 4H AC 8H", "x1 x2 m41 x1 d"],
];
const ENDING_WITH_A_HOLD = [
  // Q♦ is held, since the last draw buries A♦ and only the queen can then remove 8♦.
  ["KD QC TD QD", "x2 x1 x3 d"],
  ["6C KS 8D 3S", "x4 x3 x1 m31 x2 x4"],
];
const PLAIN_ENDING = [["KC QS JS 8S", "x3 x1 x4 m31 x2"]];

export class Lesson {
  /** The winning log. */
  #line;

  /** @param {rules.Rules} siteRules No card is held where these rules do not allow it. */
  constructor({ mayDealOverDiscard }) {
    const rounds = [...FIRST_ROUNDS, ...(mayDealOverDiscard ? ENDING_WITH_A_HOLD : PLAIN_ENDING)];
    this.switches = { mayDealOverDiscard, mayMoveLoneCard: false };
    this.cards = rounds.flatMap(([cards]) => cards.split(" "));
    this.#line = rounds.flatMap(([, moves]) => moves.split(" "));
  }

  /** Returns the position after a log, with the rest of the deck counted as cleared.
   * @param {string[]} moves @returns {rules.Position} */
  positionAfter(moves) {
    const position = rules.replay(this.switches, this.cards, moves);
    const gone = 52 - this.cards.length;
    return { ...position, stock: position.stock - gone, cleared: position.cleared + gone };
  }

  /** Returns the advice on what to do next. @param {string[]} moves @returns {Message} */
  tipAfter(moves) {
    const position = this.positionAfter(moves);
    const [move] = this.#restOfRound(moves) ?? [];
    if (!move) return { ...adviceToDraw(position), tone: "tip", stock: true };
    const [source, ...gaps] = rules.pilesOf(move);
    const card = rules.topOf(position, source);
    const higher = rules.topOf(position, rules.beaterOf(position, source) ?? source);
    let text = gettext("%(higher)s outranks %(card)s in its suit. Tap %(card)s to discard it.");
    if (moves.length === 0) {
      text = gettext("Clear all but the aces. Tap %(card)s: a higher card of its suit is showing.");
    } else if (card[0] === "A") {
      text = gettext(
        "This time, do move the ace to the gap: you need the card under it. Tap %(card)s.",
      );
    } else if (gaps.length > 0) {
      text = gettext("Tap %(card)s to move it to the gap. That uncovers the card under it.");
    }
    const values = { card: label(card), higher: label(higher) };
    return { text: fill(text, values), tone: "tip", cards: [card], gaps };
  }

  /** Returns why a legal move is refused, or null if it keeps to the lesson.
   * @param {string[]} moves @param {string} move */
  objectionTo(moves, move) {
    const rest = this.#restOfRound(moves) ?? [];
    if (move === "d" ? rest.length === 0 : this.#restOfRound([...moves, move])) return null;
    const position = this.positionAfter(moves);
    const cardOf = (/** @type {string} */ each) => rules.topOf(position, rules.pilesOf(each)[0]);
    const card = move === "d" ? "" : cardOf(move);
    const instead = rest[0]
      ? fill(gettext("Play %(card)s first."), { card: label(cardOf(rest[0])) })
      : gettext("Tap Draw.");
    let text = gettext("Not yet.");
    if (card[0] === "A")
      text = gettext("An ace never leaves, so it would close that pile for good.");
    else if (move[0] === "x" && position.stock > 0) {
      text = fill(gettext("Hold %(card)s back: you will need it after the last draw."), {
        card: label(card),
      });
    }
    return `${text} ${instead}`;
  }

  /** Returns the fewest moves that end a log's round as the winning log does, or null if none do.
   * @param {string[]} moves @returns {string[] | null} */
  #restOfRound(moves) {
    const draws = this.#line.flatMap((move, index) => (move === "d" ? [index] : []));
    const goal = this.positionAfter(this.#line.slice(0, draws[rules.dealsIn(moves)]));
    /** @type {string[][]} */
    const plays = [[]];
    for (const play of plays) {
      const position = this.positionAfter([...moves, ...play]);
      const isWon = position.cleared === rules.WINNING_SCORE;
      if (isWon || position.piles.join("|") === goal.piles.join("|")) return play;
      for (const move of rules.legalMoves(position)) if (move !== "d") plays.push([...play, move]);
    }
    return null;
  }
}

/** Says why to draw, although a card could still be played. @param {rules.Position} position */
function adviceToDraw(position) {
  const [held] = rules.discardable(position);
  const movable = rules.PILES.find((pile) => rules.gapsFor(position, pile).length > 0);
  const pile = held ?? movable;
  if (pile === undefined) {
    return { text: gettext("Nothing else can go. Tap Draw for a new card on each pile.") };
  }
  const text =
    held === undefined
      ? gettext(
          "An ace at the bottom closes a pile for good. Keep %(card)s out of the gap. Tap Draw.",
        )
      : gettext(
          "Hold %(card)s back, to beat a card of the last draw once its ace is buried. Tap Draw.",
        );
  return { text: fill(text, { card: label(rules.topOf(position, pile)) }) };
}
