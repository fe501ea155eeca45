// Teaches each kind of move when it first comes up, and then keeps quiet.

import { PILES, beaterOf, discardable, gapsFor, topOf } from "./rules.js";
import { recall, remember } from "./storage.js";
import { fill, label } from "./words.js";

const TIMES_TO_LEARN = { x: 2, m: 1, d: 2 };

/** How often each kind of move has been made. @type {Record<string, number>} */
const made = { x: 0, m: 0, d: 0, ...recall("learnt") };

/** @param {string} kind */
const needs = (kind) => made[kind] < TIMES_TO_LEARN[/** @type {"x" | "m" | "d"} */ (kind)];

/** For a regular on a new device. */
export function skipLessons() {
  remember("learnt", Object.assign(made, TIMES_TO_LEARN));
}

/** @param {string} move */
export function learn(move) {
  if (!needs(move[0])) return;
  made[move[0]] += 1;
  remember("learnt", made);
}

/** @param {import("./rules.js").Position} position @returns {import("./table.js").Remark | null} */
export function tipFor(position) {
  const goal = made.x + made.d === 0 ? `${gettext("Clear all but the aces.")} ` : "";
  const [pile] = discardable(position);
  const gaps = PILES.flatMap((source) => gapsFor(position, source));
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
  if (gaps.length > 0 && needs("m") && position.piles.some((cards) => cards.length > 1)) {
    return {
      text: gettext("A gap! Tap a top card, then the gap, to uncover what is under it."),
      tone: "tip",
      gaps,
    };
  }
  if (position.stock > 0 && needs("d")) {
    return {
      text: goal + gettext("No two top cards share a suit, so deal four more."),
      tone: "tip",
      stock: true,
    };
  }
  return null;
}
