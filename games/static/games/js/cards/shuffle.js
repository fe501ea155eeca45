// Deals a numbered practice deck as games.engine does. A differential test holds the two together.

import { RANKS, SUITS } from "./rules.js";

/** @param {string} text */
async function hexDigest(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns the 52 cards of a numbered deal. It needs `crypto.subtle`, which plain HTTP lacks.
 * @param {number} number */
export async function deckOfNumber(number) {
  const pack = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const keyed = await Promise.all(
    pack.map(async (card) => [await hexDigest(`practice-${number}:${card}`), card]),
  );
  return keyed.sort(([one], [other]) => (one < other ? -1 : 1)).map(([, card]) => card);
}
