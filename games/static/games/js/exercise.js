// Judges another try at a round that the review called a mistake. A mirror of games.solver.practice.

/**
 * @typedef {object} Exercise
 * @property {number} round
 * @property {string[]} before The log up to the round's start.
 * @property {{played: string[][], better: string[][]}} tables
 * @property {string[]} goodTables
 * @property {string[]} answer
 * @property {string} lesson
 */

/** The piles' places make no difference. @param {string[][]} piles */
const tableKey = (piles) =>
  piles
    .map((pile) => pile.join(" "))
    .sort()
    .join("|");

/** @param {Exercise} exercise @param {{piles: string[][], stock: number}} end
 * @returns {"good" | "as played" | "worse"} */
export function verdictOn({ tables, goodTables }, { piles, stock }) {
  const isGood =
    stock > 0
      ? goodTables.includes(tableKey(piles))
      : piles.flat().length <= tables.better.flat().length;
  if (isGood) return "good";
  return tableKey(piles) === tableKey(tables.played) ? "as played" : "worse";
}
