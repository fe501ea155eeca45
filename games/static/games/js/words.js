// Puts cards, moves and refusals into words for the player.

import { PILES, pilesOf, topOf } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} text @param {object} values */
export const fill = (text, values) => interpolate(text, values, true);

/** @param {string} card */
export const rankOf = (card) => card[0].replace("T", "10");

/** Writes a card as "10♥". The variation selector stops phones drawing the suit as an emoji.
 * @param {string} card */
export const label = (card) => `${rankOf(card)}${SIGNS[card[1]]}\ufe0e`;

/** @param {string} suit */
export const suitName = (suit) =>
  ({ S: gettext("spades"), H: gettext("hearts"), D: gettext("diamonds"), C: gettext("clubs") })[
    suit
  ];

/** @param {string} card */
export const rankName = (card) =>
  ({ J: gettext("jack"), Q: gettext("queen"), K: gettext("king"), A: gettext("ace") })[card[0]] ??
  rankOf(card);

/** @param {string} card */
const cardName = (card) =>
  fill(gettext("%(rank)s of %(suit)s"), { rank: rankName(card), suit: suitName(card[1]) });

/** Spells out each card of a text, for screen readers. @param {string} text */
export const spoken = (text) =>
  text.replace(/(10|[2-9JQKA])([♠♥♦♣])\ufe0e?/gu, (_, rank, sign) =>
    cardName(rank.replace("10", "T") + Object.keys(SIGNS).find((suit) => SIGNS[suit] === sign)),
  );

/** @param {Position} position @param {number} pile */
export function pileName(position, pile) {
  const [top, ...under] = position.piles[pile].map(cardName).reverse();
  const values = { number: pile + 1, top, under: under.join(", ") };
  if (!top) return fill(gettext("Pile %(number)s: empty"), values);
  if (under.length === 0) return fill(gettext("Pile %(number)s: %(top)s"), values);
  return fill(gettext("Pile %(number)s: %(top)s, on %(under)s"), values);
}

/** @param {Position} position */
export function topCards(position) {
  const cards = PILES.map((pile) => topOf(position, pile));
  const shown = cards.map((card) => (card ? label(card) : gettext("a gap")));
  return fill(gettext("Showing %(cards)s."), { cards: shown.join(", ") });
}

/** @param {Position} position */
export function dealsLeft({ stock }) {
  const count = stock / PILES.length;
  return fill(ngettext("%(count)s deal left", "%(count)s deals left", count), { count });
}

/** @param {Position} before @param {string} move */
export function whatHappened(before, move) {
  if (move === "d") return gettext("Dealt four cards.");
  const [source, target] = pilesOf(move);
  const values = { card: label(topOf(before, source)), pile: target + 1 };
  if (move[0] === "x") return fill(gettext("Discarded %(card)s."), values);
  return fill(gettext("Moved %(card)s to pile %(pile)s."), values);
}

/** @param {string} card */
export function whyItStays(card) {
  if (card[0] === "A") {
    return fill(gettext("%(card)s cannot go: aces stay to the end."), { card: label(card) });
  }
  const reasons = {
    S: gettext("%(card)s cannot go: no higher spade is showing."),
    H: gettext("%(card)s cannot go: no higher heart is showing."),
    D: gettext("%(card)s cannot go: no higher diamond is showing."),
    C: gettext("%(card)s cannot go: no higher club is showing."),
  };
  return fill(reasons[/** @type {keyof typeof reasons} */ (card[1])], { card: label(card) });
}

/** @param {Position} position @param {number} source @param {number} target */
export function whyItCannotMove(position, source, target) {
  const values = { card: label(topOf(position, source)), pile: target + 1 };
  return position.piles[target].length > 0
    ? fill(gettext("%(card)s cannot move: pile %(pile)s is not empty."), values)
    : fill(gettext("%(card)s cannot move: it is the only card in its pile."), values);
}
