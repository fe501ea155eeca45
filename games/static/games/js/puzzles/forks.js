// Finds the position in which two plays of a round part. A differential test holds this file to
// games/forks.py.

import { play } from "./mistakes.js";
import { discardOf, legalMoves, moveOf, PILES, pilesOf, topOf } from "../cards/rules.js";

/**
 * @typedef {import("../cards/rules.js").Position} Position
 * @typedef {{move: string, card: string}} Step
 * @typedef {{position: Position, own: Step[], other: Step[]}} Fork
 */

/** Makes the moves that both plays make, in whatever order, for as long as that changes neither.
 * @param {Position} start @param {string[]} own @param {string[]} other */
export function findFork(start, own, other) {
  /** @type {Fork} */
  let fork = { position: start, own: stepsOf(start, own), other: stepsOf(start, other) };
  for (let later; (later = afterASharedStep(fork));) fork = later;
  return fork;
}

/** Lists a play's steps, without any that only led back to an earlier position.
 * @param {Position} position @param {string[]} moves */
function stepsOf(position, moves) {
  let route = /** @type {Step[]} */ ([]);
  const routes = new Map([[position.piles.join("|"), route]]);
  for (const move of moves) {
    const step = { move, card: topOf(position, pilesOf(move)[0]) };
    position = play(position, move);
    route = routes.get(position.piles.join("|")) ?? [...route, step];
    routes.set(position.piles.join("|"), route);
  }
  return route;
}

/** @param {Fork} fork @returns {Fork | undefined} */
function afterASharedStep({ position, own, other }) {
  for (const step of own) {
    const isOnTop = topOf(position, pilesOf(step.move)[0]) === step.card;
    if (!isOnTop || !legalMoves(position).includes(step.move)) continue;
    // The player's own cards keep their piles, and the other play may use another gap.
    const ownRest = restAfter(position, own, step, (piles) => piles.join("|"));
    const otherRest = restAfter(position, other, step, (piles) => [...piles].sort().join("|"));
    if (ownRest && otherRest) {
      return { position: play(position, step.move), own: ownRest, other: otherRest };
    }
  }
}

/**
 * Returns the steps that finish a play if `first` is made first. It returns null if the play has
 * no such step, or would end on a table with another key.
 * @param {Position} position @param {Step[]} steps @param {Step} first
 * @param {(piles: string[][]) => string} keyOf
 */
function restAfter(position, steps, first, keyOf) {
  const same = steps.find(({ move, card }) => move[0] === first.move[0] && card === first.card);
  const before = follow(position, steps);
  const after = same && follow(position, [first, ...steps.filter((step) => step !== same)]);
  return before && after && keyOf(before.piles) === keyOf(after.piles) ? after.made.slice(1) : null;
}

/** Makes each step wherever its card now lies, or returns null if one cannot be made.
 * @param {Position} position @param {Step[]} steps */
function follow(position, steps) {
  const made = [];
  for (const { move: planned, card } of steps) {
    const source = PILES.findIndex((pile) => topOf(position, pile) === card);
    const gap = [pilesOf(planned)[1], ...PILES].find((pile) => position.piles[pile]?.length === 0);
    const move = planned[0] === "x" ? discardOf(source) : moveOf(source, gap ?? -1);
    if (!legalMoves(position).includes(move)) return null;
    made.push({ move, card });
    position = play(position, move);
  }
  return { piles: position.piles, made };
}
