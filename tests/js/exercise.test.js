import assert from "node:assert/strict";
import test from "node:test";

import { verdictOn } from "../../games/static/games/js/puzzles/exercise.js";

/** @param {string} written */
const pilesOf = (written) => written.split("|").map((pile) => pile.split(" ").filter(Boolean));

const exercise = {
  round: 1,
  before: [],
  answer: [],
  tables: { played: pilesOf("5D AS|7C KH|4H|9C"), better: pilesOf("5D|7C KH|AS|9C") },
  goodTables: ["5D|7C KH|9C|AS", "|5D AS|9C|KH"],
};

/** @param {string} written @param {number} stock */
const verdict = (written, stock) => verdictOn(exercise, { piles: pilesOf(written), stock });

test("any good table is accepted, wherever its piles lie", () => {
  assert.equal(verdict("AS|9C|5D|7C KH", 44), "good");
  assert.equal(verdict("5D AS||KH|9C", 44), "good");
  assert.equal(verdict("5D AS|7C KH|4H|9C", 44), "as played");
  assert.equal(verdict("5D AS|7C KH||9C", 44), "worse");
});

test("with no stock left, only the number of cards counts", () => {
  assert.equal(verdict("5D AS|7C KH||9C", 0), "good");
  assert.equal(verdict("5D AS|7C KH|4H|9C", 0), "as played");
});
