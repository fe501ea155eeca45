// Answers questions about the browser's code for the differential tests in
// tests/games/solver and the benchmarks. It reads {question, cases} as JSON, and prints the answers.

import { readFileSync } from "node:fs";

import "../../games/static/games/js/common/translations.js";
import { reasonFor, sentenceFor } from "../../games/static/games/js/puzzles/advice.js";
import { tipFor } from "../../games/static/games/js/table/coach.js";
import { gameLeadingTo, verdictOn } from "../../games/static/games/js/puzzles/exercise.js";
import { findFork } from "../../games/static/games/js/puzzles/forks.js";
import { explainMistake } from "../../games/static/games/js/puzzles/mistakes.js";
import { deckOfNumber } from "../../games/static/games/js/cards/shuffle.js";
import { replay } from "../../games/static/games/js/cards/rules.js";

/** Returns the position that the table shows for a puzzle. */
function setUp(piles, unseen) {
  const { dealt, before } = gameLeadingTo(piles, unseen);
  return replay({ mayDealOverDiscard: true, mayMoveLoneCard: false }, dealt, before);
}

function startOf(mayMoveLoneCard, unseen, piles) {
  const rules = { mayDealOverDiscard: true, mayMoveLoneCard };
  const cleared = 52 - unseen.length - piles.flat().length;
  return { rules, piles, stock: unseen.length, cleared };
}

/** Returns the piles where two plays part, and the rest of each play. */
function fork(mayMoveLoneCard, unseen, played, better, ...piles) {
  const { position, own, other } = findFork(
    startOf(mayMoveLoneCard, unseen, piles),
    played,
    better,
  );
  return [position.piles, ...[own, other].map((steps) => steps.map(({ move }) => move))];
}

/** Returns the two sentences that the page says of a refused play. */
function advise(mayMoveLoneCard, unseen, played, better, ...piles) {
  const advice = explainMistake(startOf(mayMoveLoneCard, unseen, piles), unseen, played, better);
  return [sentenceFor(advice), reasonFor(advice)];
}

const { question, cases } = JSON.parse(readFileSync(0, "utf8"));
const ask = { advise, deckOfNumber, fork, setUp, tipFor, verdictOn }[question];
const answers = await Promise.all(cases.map((details) => ask(...details)));
globalThis.process.stdout.write(JSON.stringify(answers));
