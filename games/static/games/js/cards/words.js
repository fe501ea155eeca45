// Puts cards, moves and refusals into words for the player.

import { PILES, pilesOf, RANKS, topOf } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/** @type {Record<string, string>} */
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} text @param {object} values */
export const fill = (text, values) => interpolate(text, values, true);

/** Joins items with the language's own comma. @param {string[]} items */
export const listed = (items) => items.join(pgettext("between the items of a list", ", "));

/** Returns what a card shows in its corner. games/card_names.py does the same on the server.
 * @param {string} card */
export const rankOf = (card) =>
  ({
    // Translators: The letter or two printed in the corner of a jack, such as B in German.
    J: pgettext("rank letter", "J"),
    Q: pgettext("rank letter", "Q"),
    K: pgettext("rank letter", "K"),
    A: pgettext("rank letter", "A"),
    T: "10",
  })[card[0]] ?? card[0];

/** Writes a card as "10♥". The variation selector stops phones drawing the suit as an emoji.
 * @param {string} card */
export const label = (card) => `${rankOf(card)}${SIGNS[card[1]]}\ufe0e`;

/** @param {string} suit */
export const suitName = (suit) =>
  ({
    // Translators: A suit as it stands in a card's name, such as "queen of spades".
    S: pgettext("suit name", "spades"),
    H: pgettext("suit name", "hearts"),
    D: pgettext("suit name", "diamonds"),
    C: pgettext("suit name", "clubs"),
  })[suit];

/** @param {string} card */
export const rankName = (card) =>
  ({
    J: pgettext("rank name", "jack"),
    Q: pgettext("rank name", "queen"),
    K: pgettext("rank name", "king"),
    A: pgettext("rank name", "ace"),
  })[card[0]] ?? rankOf(card);

/** @param {string} card */
const cardName = (card) =>
  // Translators: A card's name for screen readers. It has no article, so it fits every gender.
  fill(pgettext("card name", "%(rank)s of %(suit)s"), {
    rank: rankName(card),
    suit: suitName(card[1]),
  });

/** Spells out each card of a text, for screen readers. @param {string} text */
export function spoken(text) {
  for (const rank of RANKS) {
    const letter = rankOf(rank);
    for (const [suit, sign] of Object.entries(SIGNS)) {
      text = text.replaceAll(letter + sign, () => cardName(rank + suit));
    }
  }
  return text.replaceAll("\ufe0e", "");
}

/** @param {Position} position @param {number} pile */
export function pileName(position, pile) {
  const [top, ...under] = position.piles[pile].map(cardName).reverse();
  const values = { number: pile + 1, top, under: listed(under) };
  if (!top) return fill(gettext("Pile %(number)s: empty"), values);
  if (under.length === 0) return fill(gettext("Pile %(number)s: %(top)s"), values);
  return fill(gettext("Pile %(number)s: %(top)s, on %(under)s"), values);
}

/** @param {Position} position */
export function topCards(position) {
  const cards = PILES.map((pile) => topOf(position, pile));
  // Translators: A gap is an empty pile.
  const shown = cards.map((card) => (card ? label(card) : gettext("a gap")));
  return fill(gettext("Showing %(cards)s."), { cards: listed(shown) });
}

/** @param {Position} position */
export function dealsLeft({ stock }) {
  const count = stock / PILES.length;
  // Translators: A draw turns up four more cards, one on each pile.
  return fill(ngettext("%(count)s draw left", "%(count)s draws left", count), { count });
}

/** Tells the top cards and how many draws are left. @param {Position} position */
export function overview(position) {
  const count = position.stock / PILES.length;
  const left = ngettext("%(count)s draw is left.", "%(count)s draws are left.", count);
  return `${topCards(position)} ${fill(left, { count })}`;
}

/** @param {Position} before @param {string} move */
export function whatHappened(before, move) {
  if (move === "d") return gettext("Drew four cards.");
  const [source, target] = pilesOf(move);
  const values = { card: label(topOf(before, source)), pile: target + 1 };
  if (move[0] === "x") return fill(gettext("Discarded %(card)s."), values);
  return fill(gettext("Moved %(card)s to pile %(pile)s."), values);
}

/** @param {string} card */
export function whyItStays(card) {
  if (card[0] === "A") {
    // Translators: A card "goes" when it is discarded. The card is a label, such as "A♠".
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
