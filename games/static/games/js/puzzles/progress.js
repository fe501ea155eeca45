// Shows a player's puzzle rating, its latest change, and how their latest puzzles went.

import { byId, make, setText } from "../common/dom.js";
import { fill } from "../cards/words.js";

/** @typedef {import("./cache.js").Rating} Rating */

const MARKS_SHOWN = 8;
// A new rating swings by hundreds of points, so it is shown only after this many puzzles.
const FIRST_RATED = 5;

/** Writes a change of rating with its sign, such as "+12" or "−8". @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {Rating | null} latest @param {number} [change] Without it, the last one stays. */
export function drawRating(latest, change) {
  const count = FIRST_RATED - (latest?.rated_attempts ?? 0);
  // Translators: This follows “Your rating”, in place of the number. Keep it short.
  const wait = ngettext("in %(count)s puzzle", "in %(count)s puzzles", count);
  const isWaiting = latest !== null && count > 0;
  setText(byId("rating"), isWaiting ? fill(wait, { count }) : String(latest?.rating ?? "–"));
  byId("rating").classList.toggle("to-come", isWaiting);
  if (change === undefined) return;
  setText(byId("change"), change && count < 0 ? signed(change) : "");
  byId("change").className = change < 0 ? "missed" : "solved";
}

/** Says what a rated attempt did to the rating. @param {Rating} latest @param {number} change */
export function describeRating({ rating, rated_attempts }, change) {
  const count = FIRST_RATED - rated_attempts;
  if (count > 0) {
    const text = ngettext(
      "%(count)s more puzzle until your first rating.",
      "%(count)s more puzzles until your first rating.",
      count,
    );
    return fill(text, { count });
  }
  if (count === 0) return fill(gettext("Your first rating is %(rating)s."), { rating });
  // Translators: `change` has a sign, such as +12.
  const text = gettext("Your rating is now %(rating)s (%(change)s).");
  return fill(text, { rating, change: signed(change) });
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
