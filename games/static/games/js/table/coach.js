// Gives a newcomer a tip about each kind of move, until they have made it once or twice.

import { PILES, beaterOf, discardable, gapsFor, topOf } from "../cards/rules.js";
import { getStored, setStored } from "../common/storage.js";
import { fill, label } from "../cards/words.js";

/** @typedef {import("../cards/rules.js").Position} Position */

const TIMES_TO_LEARN = { x: 2, m: 1, d: 2 };

/** How often each kind of move has been made. @type {Record<string, number>} */
const made = { x: 0, m: 0, d: 0, ...getStored("learnt") };

/** @param {string} kind */
const needs = (kind) => made[kind] < TIMES_TO_LEARN[/** @type {"x" | "m" | "d"} */ (kind)];

/** Turns the tips off, for an experienced player on a new device. */
export function skipLessons() {
  setStored("learnt", Object.assign(made, TIMES_TO_LEARN));
}

/** Counts a move towards what the player has learnt. @param {string} move */
export function learn(move) {
  if (!needs(move[0])) return;
  // Another tab may have counted moves since this one loaded.
  Object.assign(made, getStored("learnt"));
  made[move[0]] += 1;
  setStored("learnt", made);
}

/**
 * Returns the tip for a position, if the player still needs one. A tip names a move only when
 * that move is safe: where the best play takes thought, it explains the rule and advises nothing.
 * @param {Position} position @returns {import("./messages.js").Message | null}
 */
export function tipFor(position) {
  const goal = made.x + made.d === 0 ? gettext("Clear all but the aces.") + " " : "";
  // Just before the last draw it can pay to hold a card back, which no simple tip can tell.
  if (position.stock === PILES.length) return null;
  const [pile] = discardable(position);
  if (pile !== undefined) {
    const [card, higher] = [
      topOf(position, pile),
      topOf(position, beaterOf(position, pile) ?? pile),
    ];
    const values = { card: label(card), higher: label(higher) };
    const text = fill(
      gettext("Tap %(card)s to discard it: %(higher)s outranks it in its suit."),
      values,
    );
    return needs("x") ? { text: goal + text, tone: "tip", cards: [card] } : null;
  }
  const movable = PILES.filter((source) => position.piles[source].length > 1);
  const gaps = movable.length > 0 ? gapsFor(position, movable[0]) : [];
  if (gaps.length > 0) {
    const text = gettext(
      "A gap! You may move a top card into it. That pays when it uncovers a card that can go.",
    );
    return needs("m") || needs("d") ? { text, tone: "tip", gaps } : null;
  }
  if (position.stock > 0 && needs("d")) {
    return {
      text: goal + gettext("No two top cards share a suit, so draw four more."),
      tone: "tip",
      stock: true,
    };
  }
  return null;
}
