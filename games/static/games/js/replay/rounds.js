// The list of a game's rounds beside the replay viewer. Each is a button that plays its round.

import { make } from "../common/dom.js";
import { pilesOf, replay, topOf } from "../cards/rules.js";
import { fill, label, spoken, whatHappened } from "../cards/words.js";

/** Fills the list with a row for each round, which shows the cards that were played in it.
 * @param {HTMLElement} list
 * @param {{switches: import("../cards/rules.js").Rules, dealt: string[], moves: string[]}} game */
export function listRounds(list, { switches, dealt, moves }) {
  let row = addRow(list);
  moves.forEach((move, index) => {
    if (move === "d") return void (row = addRow(list));
    const before = replay(switches, dealt, moves.slice(0, index));
    const [source, target] = pilesOf(move);
    const card = topOf(before, source);
    const chip = make("span", "", move[0] === "x" ? label(card) : `${label(card)}→${target + 1}`);
    Object.assign(chip.dataset, { suit: card[1], move: move[0] });
    Object.assign(chip, { translate: false, ariaHidden: "true" });
    row.append(chip, make("span", "visually-hidden", spoken(whatHappened(before, move))));
  });
}

/** Highlights the round that the viewer shows. @param {HTMLElement} list @param {number} round */
export function markRound(list, round) {
  list.querySelectorAll("button").forEach((button, number) => {
    button.setAttribute("aria-current", String(number === round));
  });
}

/** Adds the next round's button, and returns the part of it that holds the moves.
 * @param {HTMLElement} list */
function addRow(list) {
  const round = list.children.length;
  const [button, moves] = [make("button", ""), make("span", "played")];
  button.dataset.round = String(round);
  button.append(make("b", "", fill(gettext("Round %(round)s"), { round })), moves);
  list.appendChild(make("li", "")).append(button);
  return moves;
}
