"""The engine's shuffle for daily seeds, compiled because picking a deal tries so many.

The engine sorts the cards by the SHA-256 of "SEED:CARD". Through hashlib, those 52 digests cost
four times as much as playing the deal. A daily seed is 64 bytes, which is exactly one block of
SHA-256. So the first block is the same for all the cards, the second is the same for all the
seeds, and the processor can run the second block for several cards at once.

Nothing stored rests on this code: the deal that is picked is shuffled again by the engine.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver._kernels.compiling import Ints, helper, kernel

Words = NDArray[np.uint32]

BLOCK_WORDS, ROUNDS, STATE_WORDS = 16, 64, 8
# The hashes that are worked out side by side: 52 cards, rounded up to fill vector registers.
LANES = 56
# The working array lists every value of `a`, a row of lanes at a time, and then every `e`.
A, E = 0, (ROUNDS + 4) * LANES
WORK_WORDS = 2 * E
_PRIMES = [n for n in range(2, 312) if all(n % divisor for divisor in range(2, n))]
# FIPS 180-4 defines these as the first 32 bits after the point of the primes' roots.
INITIAL_STATE = (np.sqrt(_PRIMES[:STATE_WORDS]) % 1 * 2**32).astype(np.uint32)
ROUND_CONSTANTS = (np.cbrt(_PRIMES) % 1 * 2**32).astype(np.uint32)


@helper
def _rotated(word: np.uint32, bits: int) -> np.uint32:
    return np.uint32((word >> np.uint32(bits)) | (word << np.uint32(32 - bits)))


@helper
def _last_four(work: Words, at: int) -> tuple[np.uint32, np.uint32, np.uint32, np.uint32]:
    return work[at], work[at + LANES], work[at + 2 * LANES], work[at + 3 * LANES]


@kernel
def extend_schedules(schedules: Words) -> None:
    """Turn the message blocks in the first rows into schedules, with the round constants added.

    The array is flat: a row of lanes for each round, one after another.
    """
    for at in range((ROUNDS - BLOCK_WORDS) * LANES):
        early, late = schedules[at + LANES], schedules[at + 14 * LANES]
        schedules[at + BLOCK_WORDS * LANES] = (
            schedules[at]
            + (_rotated(early, 7) ^ _rotated(early, 18) ^ (early >> np.uint32(3)))
            + schedules[at + 9 * LANES]
            + (_rotated(late, 17) ^ _rotated(late, 19) ^ (late >> np.uint32(10)))
        )
    for at in range(ROUNDS * LANES):
        schedules[at] += ROUND_CONSTANTS[at // LANES]


@kernel
def compress(schedules: Words, states: Words, work: Words) -> None:
    """Run one block of SHA-256 on each column of `states`.

    Each round makes one new `a` and one new `e`, and the other six variables are their earlier
    values. So `work` keeps them all, and nothing has to be shifted. The rounds and lanes are one
    flat loop, since only that form is compiled to vector instructions.
    """
    for age in range(4):
        for lane in range(LANES):
            at = (3 - age) * LANES + lane
            work[A + at], work[E + at] = states[age, lane], states[4 + age, lane]
    for at in range(ROUNDS * LANES):
        d, c, b, a = _last_four(work, A + at)
        h, g, f, e = _last_four(work, E + at)
        shared = h + schedules[at] + ((e & f) ^ (~e & g))
        shared += _rotated(e, 6) ^ _rotated(e, 11) ^ _rotated(e, 25)
        mixed = _rotated(a, 2) ^ _rotated(a, 13) ^ _rotated(a, 22)
        work[A + at + 4 * LANES] = shared + mixed + ((a & b) ^ (a & c) ^ (b & c))
        work[E + at + 4 * LANES] = shared + d
    for age in range(4):
        for lane in range(LANES):
            at = (ROUNDS + 3 - age) * LANES + lane
            states[age, lane] += work[A + at]
            states[4 + age, lane] += work[E + at]


@kernel
def write_sort_keys(
    seed_states: Words, card_schedules: Words, states: Words, work: Words, keys: Ints
) -> None:
    """Write a row of `keys` for each column of `seed_states`: the start of each card's digest."""
    for seed in range(len(keys)):
        for word in range(STATE_WORDS):
            for lane in range(LANES):
                states[word, lane] = seed_states[word, seed]
        compress(card_schedules, states, work)
        for card in range(keys.shape[1]):
            keys[seed, card] = (np.int64(states[0, card]) << 31) | (np.int64(states[1, card]) >> 1)
