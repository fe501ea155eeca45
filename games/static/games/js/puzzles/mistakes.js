// Finds what a better play of a round does differently, and why that helps. This is
// games.solver.mistakes in JavaScript, so that any try at a puzzle is explained with no network.
// A differential test holds this file to it, and docs/reviews.md says what each reason claims.

import {
  discardable,
  discardOf,
  legalMoves,
  PILES,
  pilesOf,
  RANKS,
  topOf,
} from "../cards/rules.js";

/**
 * @typedef {import("../cards/rules.js").Position} Position
 * @typedef {"discard" | "move" | "hold" | "leave"} Action
 * @typedef {{code: string, card?: string, count?: number, unseen?: number, other?: string}} Reason
 * @typedef {{action: Action, card: string, reason: Reason}} Advice
 * @typedef {Generator<[string, Reason]>} Findings Each reason, after the card to advise on.
 * @typedef {(own: Position, better: Position, stock: string[]) => Findings} Finder
 */

// A card is hard to beat if at most this many unseen cards outrank it in its suit.
const HARD_TO_BEAT = 2;

/**
 * Returns the advice for the moves `played`, which leave a worse table than the moves `better`.
 * @param {Position} start @param {string[]} stock The cards to come, in any order.
 * @param {string[]} played @param {string[]} better
 * @returns {Advice}
 */
export function explainMistake(start, stock, played, better) {
  const [own, other] = [played.reduce(play, start), better.reduce(play, start)];
  const unshared = unsharedMoves(start, played, better);
  const differences = unshared.filter(([, card]) => depthOf(own, card) !== depthOf(other, card));
  const cards = differences.map(([, card]) => card);
  const finders =
    differences[0][0] === "hold"
      ? [keeping, closingAPile, unblocking, spendingAGap, uncovering]
      : [closingAPile, unblocking, keeping, spendingAGap, uncovering];
  let [found] = clearing(own, other, differences);
  for (const finder of finders) if (!found) [found] = finder(own, other, stock);
  const [card, reason] = found ?? [cards[0], { code: "plays_out_better" }];
  const action = reason.code.startsWith("keeps_") ? "hold" : differences[cards.indexOf(card)][0];
  return { action, card, reason };
}

/** Whether two plays discard the same cards, and move the same cards to a gap.
 * @param {Position} start @param {string[]} one @param {string[]} other */
export const isSamePlay = (start, one, other) => unsharedMoves(start, one, other).length === 0;

/** Lists the better moves that the player left out, and then their needless ones.
 * @param {Position} start @param {string[]} played @param {string[]} better
 * @returns {[Action, string][]} */
function unsharedMoves(start, played, better) {
  const [done, advised] = [cardMoves(start, played), cardMoves(start, better)];
  /** @type {(moves: string[], others: string[], x: Action, m: Action) => [Action, string][]} */
  const onlyIn = (moves, others, x, m) =>
    moves
      .filter((move) => !others.includes(move))
      .map((move) => [move[0] === "x" ? x : m, move.slice(1)]);
  return [...onlyIn(advised, done, "discard", "move"), ...onlyIn(done, advised, "hold", "leave")];
}

/** Writes each discard, and each move that uncovers a card, as its kind and its card: "mAS".
 * @param {Position} position @param {string[]} moves */
function cardMoves(position, moves) {
  return moves.flatMap((move) => {
    const pile = position.piles[pilesOf(move)[0]];
    position = play(position, move);
    return move[0] === "x" || pile.length > 1 ? [move[0] + pile.at(-1)] : [];
  });
}

/** @param {Position} own @param {Position} better @param {[Action, string][]} differences
 * @returns {Findings} */
function* clearing(own, better, differences) {
  const count = better.cleared - own.cleared;
  if (count <= 0) return;
  const [[action, card]] = differences.filter(([, card]) => depthOf(own, card) >= 0);
  yield action === "move"
    ? [card, { code: "uncovers_and_clears", card: neighbourOf(own, card, -1), count }]
    : [card, { code: "clears_more", count }];
}

/** Plays every order of the last four cards, to find the held card that clears most.
 * @type {Finder} */
function* keeping(own, better, stock) {
  const held = better.piles.flat().filter((card) => depthOf(own, card) < 0);
  if (held.length === 0 || stock.length !== PILES.length) return;
  const alike = aligned(own, better);
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const order of permutations([...stock].sort(byRank))) {
    let position = afterLastDeal(better, order);
    const { cleared, moves } = bestLastRound(position);
    if (cleared <= bestLastRound(afterLastDeal(alike, order)).cleared) continue;
    for (const move of moves) {
      const low = topOf(position, pilesOf(move)[0]);
      const highs = topsOf(position).filter((top) => held.includes(top) && beats(top, low));
      for (const high of move[0] === "x" && !held.includes(low) ? highs.sort(byRank) : []) {
        uses.set(high + low, (uses.get(high + low) ?? 0) + 1);
      }
      position = play(position, move);
    }
  }
  for (const [pair] of [...uses].sort((one, other) => other[1] - one[1])) {
    const [card, other] = [pair.slice(0, 2), pair.slice(2)];
    yield stock.includes(other)
      ? [card, { code: "keeps_high_card", card, unseen: lower(stock, card), other }]
      : [card, { code: "keeps_card_for_buried", card, other }];
  }
}

/** @type {Finder} */
function* closingAPile(own, better, stock) {
  const [aces, others] = [own, better].map((each) => bottomsOf(each).filter(isAce));
  if (stock.length === 0 || aces.length <= others.length) return;
  const [card] = aces.filter((ace) => !others.includes(ace)).sort((a, b) => byRank(b, a));
  yield [card, { code: "ace_closes_pile", card, count: PILES.length - aces.length }];
}

/** @type {Finder} */
function* unblocking(own, better, stock) {
  const instead = Math.min(...blockingOnlyIn(better, own).map((card) => higher(stock, card)));
  const moved = blockingOnlyIn(own, better).sort((a, b) => higher(stock, a) - higher(stock, b));
  for (const card of moved.filter((card) => higher(stock, card) <= instead)) {
    const unseen = higher(stock, card);
    yield [card, { code: "unblocks", card, count: depthOf(own, card), unseen }];
  }
}

/** @type {Finder} */
function* spendingAGap(own, better, stock) {
  const count = bottomsOf(own).length - bottomsOf(better).length;
  if (count <= 0) return;
  for (const card of blockingOnlyIn(better, own)) {
    const unseen = higher(stock, card);
    const isHardToBeat = unseen <= HARD_TO_BEAT && higher(own.piles.flat(), card) === 0;
    if (isHardToBeat) yield [card, { code: "spends_gap", card, count, unseen }];
  }
  for (const card of bottomsOf(own)) {
    if (depthOf(better, card) !== 0) yield [card, { code: "more_gaps", count }];
  }
}

/** @type {Finder} */
function* uncovering(own, better, stock) {
  const codes = { uncovers_high_card: lower, uncovers_low_card: higher };
  for (const [code, pairs] of Object.entries(codes)) {
    const toBeat = Math.max(0, ...showingOnlyIn(own, better).map((card) => pairs(stock, card)));
    for (const card of showingOnlyIn(better, own)) {
      const unseen = pairs(stock, card);
      if (unseen > toBeat) yield [neighbourOf(own, card, 1), { code, card, unseen }];
    }
  }
}

/** Makes a discard, or a move to a gap. @param {Position} position @param {string} move */
export function play(position, move) {
  const [source, target] = pilesOf(move);
  const piles = [...position.piles];
  piles[source] = piles[source].slice(0, -1);
  if (move[0] === "m") piles[target] = [topOf(position, source)];
  return { ...position, piles, cleared: position.cleared + Number(move[0] === "x") };
}

/** @param {Position} position @param {string[]} cards */
function afterLastDeal(position, cards) {
  return { ...position, piles: PILES.map((n) => [...position.piles[n], cards[n]]), stock: 0 };
}

/** Returns the best score from a position with no stock, and its moves. @param {Position} start */
function bestLastRound(start) {
  let best = { cleared: start.cleared, moves: /** @type {string[]} */ ([]) };
  const [seen, pending] = [new Set(), [{ position: start, moves: best.moves }]];
  for (let next; (next = pending.pop());) {
    const { position, moves } = next;
    const table = position.piles.map(String).sort().join("|");
    if (seen.has(table)) continue;
    seen.add(table);
    if (position.cleared > best.cleared) best = { cleared: position.cleared, moves };
    // With no deal to come, taking a discard at once can never do harm.
    const [beaten] = discardable(position);
    for (const move of beaten === undefined ? legalMoves(position) : [discardOf(beaten)]) {
      pending.push({ position: play(position, move), moves: [...moves, move] });
    }
  }
  return best;
}

/** Puts the piles in the order that is most like `model`'s, so that a deal falls alike on both.
 * @param {Position} position @param {Position} model */
function aligned(position, model) {
  const keyOf = (/** @type {string[]} */ pile) => pile.map(rankKey).join("");
  const sorted = [...position.piles].sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
  const likeness = (/** @type {string[][]} */ piles) =>
    piles.flatMap((pile, n) => pile.filter((card) => model.piles[n].includes(card))).length +
    piles.filter((pile, n) => pile.at(-1) === model.piles[n].at(-1)).length;
  const [piles] = permutations(sorted).sort((one, other) => likeness(other) - likeness(one));
  return { ...position, piles };
}

/** @template T @param {T[]} items @returns {T[][]} */
function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, index) =>
    permutations(items.filter((_, other) => other !== index)).map((rest) => [item, ...rest]),
  );
}

/** The number of cards under a card, or -1 if it has gone.
 * @param {Position} position @param {string} card */
const depthOf = ({ piles }, card) => Math.max(...piles.map((pile) => pile.indexOf(card)));

/** The card that lies on this one, or with a `step` of -1 under it.
 * @param {Position} position @param {string} card @param {number} step */
const neighbourOf = ({ piles }, card, step) => piles.flat()[piles.flat().indexOf(card) + step];

/** @param {Position} position */
const topsOf = ({ piles }) => piles.flatMap((pile) => pile.slice(-1));

/** @param {Position} position */
const bottomsOf = ({ piles }) => piles.flatMap((pile) => pile.slice(0, 1));

/** The cards that lie on others in `position`, and at the bottom of a pile in `other`.
 * @param {Position} position @param {Position} other */
const blockingOnlyIn = ({ piles }, other) =>
  piles.flatMap((pile) => pile.slice(1)).filter((card) => depthOf(other, card) === 0);

/** The top cards of `position` that are covered in `other`.
 * @param {Position} position @param {Position} other */
const showingOnlyIn = (position, other) =>
  topsOf(position).filter((card) => depthOf(other, card) >= 0 && !topsOf(other).includes(card));

/** @param {string} card */
const isAce = (card) => card[0] === "A";

/** Text that sorts as the engine's cards do: by rank, and then by suit. @param {string} card */
const rankKey = (card) => RANKS.indexOf(card[0]).toString(16) + card[1];

/** @param {string} one @param {string} other */
const byRank = (one, other) => (rankKey(one) < rankKey(other) ? -1 : 1);

/** @param {string} card @param {string} other */
const beats = (card, other) => card[1] === other[1] && rankKey(card) > rankKey(other);

/** How many of `cards` can beat a card. @param {string[]} cards @param {string} card */
const higher = (cards, card) => cards.filter((other) => beats(other, card)).length;

/** How many of `cards` a card can beat. @param {string[]} cards @param {string} card */
const lower = (cards, card) => cards.filter((other) => beats(card, other)).length;
