import assert from "node:assert/strict";
import { test } from "node:test";

import "../../games/static/games/js/common/translations.js";
import { Lesson } from "../../games/static/games/js/guide/lesson.js";
import { WINNING_SCORE, legalMoves, onlyGapFor } from "../../games/static/games/js/cards/rules.js";

/** Lists the positions that follow a log by moves that `allows` accepts, each with one log. */
function reachable(lesson, moves, allows = () => true) {
  const found = new Map();
  const logs = [moves];
  for (const log of logs) {
    const position = lesson.positionAfter(log);
    const key = JSON.stringify(position);
    if (found.has(key)) continue;
    const next = legalMoves(position).filter((move) => allows(log, move));
    found.set(key, { log, next, isWon: position.cleared === WINNING_SCORE });
    logs.push(...next.map((move) => [...log, move]));
  }
  return [...found.values()];
}

for (const mayDealOverDiscard of [true, false]) {
  const lesson = new Lesson({ mayDealOverDiscard });
  const allowed = reachable(lesson, [], (log, move) => !lesson.objectionTo(log, move));
  const canBeWon = (log) => reachable(lesson, log).some(({ isWon }) => isWon);
  const stepsThatSay = (words) =>
    allowed.filter(({ log, isWon }) => !isWon && words.test(lesson.tipAfter(log).text));
  const rules = mayDealOverDiscard ? "with holding" : "without holding";

  test(`whatever the guide allows ends in a win (${rules})`, () => {
    assert.ok(allowed.every(({ next, isWon }) => isWon || next.length > 0));
  });

  test(`one tap makes each move to a gap that the guide asks for (${rules})`, () => {
    const steps = stepsThatSay(/to move it to the gap|move the ace to the gap/);
    assert.ok(steps.length > 0);
    for (const { log } of steps) {
      const [position, { cards, gaps }] = [lesson.positionAfter(log), lesson.tipAfter(log)];
      const pile = position.piles.findIndex((each) => each.at(-1) === cards[0]);
      assert.deepEqual([onlyGapFor(position, pile)], gaps);
    }
  });

  test(`each idea is a move that the player must make, and any other loses (${rules})`, () => {
    const steps = [stepsThatSay(/^An ace at the bottom/), stepsThatSay(/^Hold Q♦/)];
    assert.deepEqual(
      steps.map(({ length }) => length),
      [1, Number(mayDealOverDiscard)],
    );
    for (const { log, next } of steps.flat()) {
      assert.deepEqual(next, ["d"]);
      const others = legalMoves(lesson.positionAfter(log)).filter((move) => move !== "d");
      assert.ok(others.length > 0 && !others.some((move) => canBeWon([...log, move])));
    }
  });
}
