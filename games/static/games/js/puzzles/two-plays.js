// Draws the position in which two plays of a round part, with the rest of both on it. The figure is
// that of games/templatetags/plays.py, for a play that the server has not seen.

import { make } from "../common/dom.js";
import { findFork } from "./forks.js";
import { PILES, pilesOf } from "../cards/rules.js";
import { faceOf } from "../cards/tableau.js";
import { fill, label, pileName } from "../cards/words.js";

/** @typedef {{side: "worse" | "better", name: string, steps: import("./forks.js").Step[]}} Play */

const SVG = "http://www.w3.org/2000/svg";

/** @param {import("../cards/rules.js").Position} start @param {string[]} own @param {string[]} better */
export function drawTwoPlays(start, own, better) {
  const fork = findFork(start, own, better);
  /** @type {Play[]} */
  const plays = [
    // Translators: This and “Better” name two ways to play a puzzle.
    { side: "worse", name: pgettext("play", "Your earlier try"), steps: fork.own },
    { side: "better", name: pgettext("play", "Better"), steps: fork.other },
  ];
  const [figure, table] = [make("figure", "two-plays"), make("div", "position")];
  const caption = document.createElement("figcaption");
  table.append(pictureOf(fork.position, plays), arrowsOf(plays));
  caption.append(...plays.map((play) => listOf(play, start.stock > 0)));
  figure.append(table, caption);
  return figure;
}

/** Draws the piles, and numbers each card with the first step of each play that takes it.
 * @param {import("../cards/rules.js").Position} position @param {Play[]} plays */
function pictureOf(position, plays) {
  const picture = make("div", "picture");
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", PILES.map((pile) => pileName(position, pile)).join("; "));
  for (const cards of position.piles) {
    const pile = picture.appendChild(make("div", cards.length > 0 ? "" : "gap"));
    for (const card of cards) {
      const face = pile.appendChild(faceOf(card));
      face.lastElementChild?.classList.add("pips");
      for (const { side, steps } of plays) {
        const number = steps.findIndex((step) => step.card === card) + 1;
        if (number > 0) face.append(make("b", side, String(number)));
      }
    }
  }
  return picture;
}

/** Draws each play's first step under the piles: an arrow to a gap, or a cross.
 * @param {Play[]} plays */
function arrowsOf(plays) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 200 23");
  svg.setAttribute("aria-hidden", "true");
  for (const { side, steps } of plays.filter(({ steps }) => steps.length > 0)) {
    const [middle, depth] = side === "worse" ? [18, 10] : [32, 18];
    const [source, target] = pilesOf(steps[0].move).map((pile) => middle + 50 * pile);
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    const rest = target ? `V${depth}H${target}V2m-3 3l3-3l3 3` : "v4m-3 3l6 6m0-6l-6 6";
    path.setAttribute("class", side);
    path.setAttribute("d", `M${source} 2${rest}`);
  }
  return svg;
}

/** @param {Play} play @param {boolean} endsInADraw */
function listOf({ side, name, steps }, endsInADraw) {
  const texts = steps.map(({ move, card }) => {
    // Translators: These are the steps of a play, in a narrow list.
    const text = move[0] === "x" ? gettext("Discard %(card)s") : gettext("%(card)s to the gap");
    return fill(text, { card: label(card) });
  });
  if (texts.length === 0) texts.push(endsInADraw ? gettext("Draw at once") : gettext("Stop here"));
  const [column, list] = [make("div", side), document.createElement("ol")];
  list.append(...texts.map((text) => make("li", "", text)));
  column.append(make("b", "", name), list);
  return column;
}
