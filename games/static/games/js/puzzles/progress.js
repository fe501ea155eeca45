// Shows a player's puzzle rating, its latest change, and how their latest puzzles went.

import { byId, make, setText } from "../common/dom.js";

const MARKS_SHOWN = 8;

/** Writes a change of rating with its sign, such as "+12" or "−8". @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {number | undefined} rating @param {number} [change] Without it, the last one stays. */
export function drawRating(rating, change) {
  setText(byId("rating"), String(rating ?? "–"));
  if (change === undefined) return;
  setText(byId("change"), change ? signed(change) : "");
  byId("change").className = change < 0 ? "missed" : "solved";
}

/** Adds the mark of a first try to the row, and drops the oldest if the row is full.
 * @param {boolean} isSolved */
export function addMark(isSolved) {
  const [row, mark] = [byId("tries"), make("li", isSolved ? "solved" : "missed")];
  const name = isSolved ? pgettext("puzzle", "Solved") : pgettext("puzzle", "Missed");
  mark.append(make("span", "visually-hidden", name));
  row.append(mark);
  if (row.children.length > MARKS_SHOWN) row.firstElementChild?.remove();
}
