// The guided game: the last eight cards of a game, played in the browser alone.

import { learn } from "./coach.js";
import { dialog, pause, wantsMotion } from "./dom.js";
import { listenToPlayer } from "./input.js";
import { LocalGame } from "./local.js";
import { applyOptions, options } from "./options.js";
import * as rules from "./rules.js";
import { remember } from "./storage.js";
import { TableController } from "./table.js";
import { fill, label } from "./words.js";

const STANDARD = { mayDealOverDiscard: true, mayMoveLoneCard: false };
// These cards teach a discard, then a draw, and then two moves to a gap.
const CARDS = ["7D", "AD", "9C", "AS", "4H", "AH", "AC", "KS"];

/** @param {string[]} moves @returns {rules.Position} */
function positionAfter(moves) {
  const position = rules.replay(STANDARD, CARDS, moves);
  const gone = 52 - CARDS.length;
  return { ...position, stock: position.stock - gone, cleared: position.cleared + gone };
}

/** @param {string[]} moves @returns {boolean} */
function canBeWon(moves) {
  const position = positionAfter(moves);
  if (position.cleared === rules.WINNING_SCORE) return true;
  return rules.legalMoves(position).some((move) => canBeWon([...moves, move]));
}

class GuidedGame extends LocalGame {
  get position() {
    return positionAfter(this.moves);
  }
}

const game = new GuidedGame(STANDARD, CARDS);

/** @param {rules.Position} position @returns {import("./table.js").Remark} */
function tipFor(position) {
  const move = rules.legalMoves(position).find((each) => canBeWon([...game.moves, each])) ?? "d";
  if (move === "d") {
    const text = gettext("Nothing else can go. Tap Draw for a new card on each pile.");
    return { text, tone: "tip", stock: true };
  }
  const [source, ...gaps] = rules.pilesOf(move);
  const card = rules.topOf(position, source);
  const higher = rules.topOf(position, rules.beaterOf(position, source) ?? source);
  const texts = {
    first: gettext("Clear all but the aces. Tap %(card)s: a higher card of its suit is showing."),
    discard: gettext("%(higher)s outranks %(card)s in its suit. Tap %(card)s to discard it."),
    gap: gettext("Tap %(card)s, then the gap. That uncovers the card under it."),
  };
  const text = gaps.length > 0 ? texts.gap : game.moves.length > 0 ? texts.discard : texts.first;
  const values = { card: label(card), higher: label(higher) };
  return { text: fill(text, values), tone: "tip", cards: [card], gaps };
}

/** @param {string} move */
function objectTo(move) {
  if (canBeWon([...game.moves, move])) return null;
  const [card] = tipFor(game.position).cards ?? [];
  return fill(gettext("That would cost the win. Play %(card)s first."), { card: label(card) });
}

applyOptions();
Object.assign(options, { autoDiscard: false, reminder: true });
remember("guided", true);
const showResult = () => dialog("result").open || dialog("result").showModal();
const table = new TableController(game, { tipFor, learn, objectTo }, showResult);
game.addEventListener("change", () => {
  if (game.over) pause(wantsMotion() ? 2400 : 600).then(showResult);
});
listenToPlayer(table);
