// The message under the cards: the standard messages, and how any message is drawn.

import { byId, setText } from "../common/dom.js";
import { options } from "./options.js";
import * as rules from "../cards/rules.js";
import * as words from "../cards/words.js";

/**
 * @typedef {object} Message A message under the cards, and what it highlights.
 * @property {string} text
 * @property {"refusal" | "tip"} [tone]
 * @property {string} [about] A card to point at without highlighting it.
 * @property {string[]} [cards] The cards to highlight.
 * @property {number[]} [gaps] The empty piles to highlight.
 * @property {boolean} [stock] Whether to highlight the stock.
 * @property {boolean} [warnsOfDiscard] After such a warning, the next tap on the stock draws.
 */

/** Says how a game ended, or that no move is left. Returns null while it goes on.
 * @param {import("./table.js").TableGame} session @returns {Message | null} */
export function endMessage({ position, game, stuck, mayUndo, winText }) {
  if (game?.voided) return { text: gettext("This game was voided, and does not count.") };
  if (game?.timed_out) {
    const text = gettext(
      "Time ran out: the day’s deadline ended this game with %(cleared)s cleared.",
    );
    return { text: words.fill(text, position) };
  }
  if (stuck && mayUndo) {
    const text = gettext("No moves left. Undo to try another way, or finish with %(cleared)s.");
    return { text: words.fill(text, position), tone: "tip" };
  }
  if (position.cleared === rules.WINNING_SCORE)
    return { text: winText ?? gettext("Aces up! You won.") };
  if (game?.status === "ended")
    return { text: words.fill(gettext("Ended with %(cleared)s cleared."), position) };
  if (rules.legalMoves(position).length > 0) return null;
  return { text: words.fill(gettext("No moves. You cleared %(cleared)s."), position) };
}

/** Explains why discards are not taken, and bring no reminder, just before the last draw.
 * @param {rules.Position} position @returns {Message | null} */
export function noteOnHolding(position) {
  const hasAid = options.autoDiscard || options.reminder;
  if (!hasAid || !rules.holdingMayPay(position) || rules.discardable(position).length === 0)
    return null;
  return {
    text: gettext("Holding a high card can pay now, so each discard is your choice."),
  };
}

/** Shows a message, pointing at its pile or at the stock.
 * @param {Message | null} message @param {rules.Position} position */
export function drawMessage(message, position) {
  const element = byId("message");
  const card = message?.about ?? message?.cards?.[0];
  const pile = card
    ? position.piles.findIndex((cards) => cards.includes(card))
    : message?.gaps?.[0];
  setText(element, message?.text ?? "");
  element.className = message?.tone ?? "";
  element.style.setProperty("--at", String(pile ?? 0));
  const tallest = Math.max(...position.piles.map((cards) => cards.length));
  if (message) element.style.setProperty("--tallest", String(tallest));
  if (message?.stock || pile !== undefined)
    element.dataset.pointsAt = message?.stock ? "stock" : "pile";
  else delete element.dataset.pointsAt;
}
