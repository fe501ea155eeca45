// Draws the dock: the discard pile, the stock, and the state of Undo, Hint and End game.

import { byId, setText, setUsable, within } from "../common/dom.js";
import { discardsOf, RANKS } from "../cards/rules.js";
import { faceOf, FLIGHT } from "../cards/tableau.js";
import { dealsLeft } from "../cards/words.js";

const DISCARDS_SHOWN = 3;
/** @type {Map<string, HTMLElement>} */
const discards = new Map();
// This timer adds a card to the discard pile when its flight ends.
let landing = 0;

/** @param {import("./table.js").TableGame} session */
export function drawDock(session) {
  const { position, over, dealing, mayUndo, playable, stuck } = session;
  const [stock, cleared] = [byId("stock"), byId("cleared")];
  setText(within(cleared, "b"), String(position.cleared));
  cleared.style.setProperty("--cleared", String(position.cleared));
  const { dealt, moves } = session;
  clearTimeout(landing);
  landing = setTimeout(
    () => drawDiscards(discardsOf(position.rules, dealt, moves, DISCARDS_SHOWN)),
    FLIGHT,
  );
  setText(within(stock, "b"), stockLabel(session));
  setText(within(stock, "span"), over || stuck ? "" : dealsLeft(position));
  stock.classList.toggle("spent", position.stock === 0 && !over && !stuck);
  stock.classList.toggle("over", over || stuck);
  byId("undo").classList.toggle("target", stuck && mayUndo);
  stock.setAttribute("aria-busy", String(dealing));
  setUsable(byId("undo"), mayUndo);
  setUsable(document.getElementById("show-end"), playable);
  setUsable(document.getElementById("hint"), playable);
}

/** Says what a tap on the stock does. @param {import("./table.js").TableGame} session */
function stockLabel({ over, stuck, position, dealLabel }) {
  // Translators: A narrow button that shows the game's result. About nine letters fit.
  if (over) return gettext("Result");
  // Translators: A narrow button that ends a game with no move left. About nine letters fit.
  if (stuck) return gettext("Finish");
  // Translators: Shown on the Draw button when no card is left to turn up.
  if (position.stock === 0) return gettext("All drawn");
  // Translators: A narrow button that turns up four more cards. About nine letters fit.
  return dealLabel ?? pgettext("move", "Draw");
}

/** Updates the discard pile. Cards already on it are not touched, to save repainting.
 * @param {string[]} cards */
function drawDiscards(cards) {
  for (const [card, element] of discards) {
    if (cards.includes(card)) continue;
    element.remove();
    discards.delete(card);
  }
  /** @type {HTMLElement | null} */
  let above = null;
  for (const card of [...cards].reverse()) {
    const element = discards.get(card) ?? faceOf(card);
    if (!element.isConnected) {
      element.style.setProperty("--tilt", String(((RANKS.indexOf(card[0]) * 5) % 13) - 6));
      discards.set(card, byId("discards").insertBefore(element, above));
    }
    above = element;
  }
}
