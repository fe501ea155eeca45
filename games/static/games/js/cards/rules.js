// The rules of games.engine in JavaScript, so that a move is drawn without waiting for the server.
// The server judges every log, and a differential test holds this file to it.

/**
 * @typedef {{mayDealOverDiscard: boolean, mayMoveLoneCard: boolean}} Rules
 * @typedef {{rules: Rules, piles: string[][], stock: number, cleared: number}} Position
 */

export const RANKS = "23456789TJQKA";
export const SUITS = "SHDC";
export const PILES = [0, 1, 2, 3];
export const WINNING_SCORE = 48;

/** @param {number} pile */
export const discardOf = (pile) => `x${pile + 1}`;

/** @param {number} source @param {number} target */
export const moveOf = (source, target) => `m${source + 1}${target + 1}`;

/** The piles that a move names, from 0. @param {string} move */
export const pilesOf = (move) => [...move.slice(1)].map((digit) => Number(digit) - 1);

/** Returns a pile's top card, or "" for a gap.
 * @param {Position} position @param {number} pile */
export const topOf = (position, pile) => position.piles[pile].at(-1) ?? "";

/** The pile whose top card removes this one's, if any. @param {Position} position @param {number} pile */
export function beaterOf(position, pile) {
  const card = topOf(position, pile);
  return PILES.find((other) => {
    const rival = topOf(position, other);
    return card && rival[1] === card[1] && RANKS.indexOf(rival[0]) > RANKS.indexOf(card[0]);
  });
}

/** @param {Position} position */
export const discardable = (position) =>
  PILES.filter((pile) => beaterOf(position, pile) !== undefined);

/** Returns whether leaving a discard can be the best play, as it can just before the last draw.
 * @param {Position} position */
export const holdingMayPay = ({ rules, stock }) =>
  rules.mayDealOverDiscard && stock === PILES.length;

/** The gaps that a pile's top card may move to. @param {Position} position @param {number} pile */
export function gapsFor({ rules, piles }, pile) {
  const mayLeave = piles[pile].length >= (rules.mayMoveLoneCard ? 1 : 2);
  return mayLeave ? PILES.filter((target) => piles[target].length === 0) : [];
}

/** Returns the gap to which one tap moves a top card: there is no other, the card cannot be
 * discarded, and moving it uncovers a card. @param {Position} position @param {number} pile */
export function onlyGapFor(position, pile) {
  const gaps = gapsFor(position, pile);
  const mustMove = position.piles[pile].length > 1 && beaterOf(position, pile) === undefined;
  return mustMove && gaps.length === 1 ? gaps[0] : undefined;
}

/** @param {Position} position */
export function legalMoves(position) {
  if (position.cleared === WINNING_SCORE) return [];
  const discards = discardable(position).map(discardOf);
  const moves = PILES.flatMap((pile) => gapsFor(position, pile).map((gap) => moveOf(pile, gap)));
  const mayDeal =
    position.stock > 0 && (position.rules.mayDealOverDiscard || discards.length === 0);
  return [...discards, ...moves, ...(mayDeal ? ["d"] : [])];
}

/**
 * The position after a legal log. `dealt` must hold every card that the log deals.
 * @param {Rules} rules @param {string[]} dealt @param {string[]} moves
 * @returns {Position}
 */
export function replay(rules, dealt, moves) {
  const piles = PILES.map((pile) => [dealt[pile]]);
  let next = PILES.length;
  let cleared = 0;
  for (const move of moves) {
    const [source, target] = pilesOf(move);
    if (move === "d") {
      for (const pile of piles) pile.push(dealt[next++]);
    } else if (move[0] === "m") {
      piles[target].push(...piles[source].splice(-1));
    } else {
      piles[source].pop();
      cleared += 1;
    }
  }
  return { rules, piles, stock: 52 - next, cleared };
}

/** Returns the last `most` cards that a log discards, in order.
 * @param {Rules} rules @param {string[]} dealt @param {string[]} moves @param {number} most */
export const discardsOf = (rules, dealt, moves, most) =>
  moves
    .flatMap((move, index) => (move[0] === "x" ? [index] : []))
    .slice(-most)
    .map((index) => topOf(replay(rules, dealt, moves.slice(0, index)), pilesOf(moves[index])[0]));

/** Returns a log up to its last deal, which cannot be undone. @param {string[]} moves */
export const throughLastDeal = (moves) => moves.slice(0, moves.lastIndexOf("d") + 1);

/** @param {string[]} moves */
export const dealsIn = (moves) => moves.filter((move) => move === "d").length;

/** How many cards a log turns up, the opening included. @param {string[]} moves */
export const cardsDealtBy = (moves) => PILES.length * (1 + dealsIn(moves));

/**
 * Returns whether a log runs out of moves in a round that could have gone another way. Only a
 * move to a gap counts as a choice, since the order of discards makes no difference.
 * @param {Rules} rules @param {string[]} dealt @param {string[]} moves
 */
export function lostAfterChoice(rules, dealt, moves) {
  const end = replay(rules, dealt, moves);
  if (end.cleared === WINNING_SCORE || legalMoves(end).length > 0) return false;
  const start = throughLastDeal(moves).length;
  return moves.slice(start).some((_, index) => {
    const legal = legalMoves(replay(rules, dealt, moves.slice(0, start + index)));
    return legal.length > 1 && legal.some((move) => move[0] === "m");
  });
}
