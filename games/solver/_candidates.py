"""A day's candidate deals: their seeds, and their decks as the kernels read them."""

import datetime
import hmac
from collections.abc import Sequence

import numpy as np

from games.engine import PACK, Rules
from games.solver._kernels import shuffling
from games.solver._kernels.compiling import Ints
from games.solver._kernels.shuffling import BLOCK_WORDS, LANES, ROUNDS, Words
from games.solver._packing import pack_cards

_BLOCK_BYTES = 4 * BLOCK_WORDS


def daily_seeds(secret: str, day: datetime.date, rules: Rules, numbers: range) -> list[str]:
    """Return the seeds of the day's candidates with these numbers. Each is 64 hex digits."""
    prefix = hmac.new(secret.encode(), f"{day.isoformat()}:{rules.name}:".encode(), "sha256")
    seeds = []
    for number in numbers:
        keyed = prefix.copy()
        keyed.update(str(number).encode())
        seeds.append(keyed.hexdigest())
    return seeds


def decks_of_daily_seeds(seeds: Sequence[str]) -> Ints:
    """Return a row of packed cards for each seed, in the order that `deck_of_seed` gives."""
    card_schedules = _schedules([_last_block(f":{card}".encode()) for card in PACK])
    states = np.empty((shuffling.STATE_WORDS, LANES), np.uint32)
    work = np.empty(shuffling.WORK_WORDS, np.uint32)
    keys = np.empty((len(seeds), len(PACK)), np.int64)
    for first in range(0, len(seeds), LANES):
        batch = slice(first, first + LANES)
        seed_states = np.repeat(shuffling.INITIAL_STATE[:, None], LANES, axis=1)
        shuffling.compress(_schedules([seed.encode() for seed in seeds[batch]]), seed_states, work)
        shuffling.write_sort_keys(seed_states, card_schedules, states, work, keys[batch])
    decks: Ints = np.array(pack_cards(PACK), np.int64)[keys.argsort(axis=1)]
    return decks


def _last_block(ending: bytes) -> bytes:
    """Pad what follows a seed as SHA-256 does: a 1 bit, zeros, and the whole length in bits."""
    bits = 8 * (_BLOCK_BYTES + len(ending))
    return (ending + b"\x80").ljust(_BLOCK_BYTES - 8, b"\0") + bits.to_bytes(8, "big")


def _schedules(blocks: Sequence[bytes]) -> Words:
    schedules = np.zeros((ROUNDS, LANES), np.uint32)
    words = np.frombuffer(b"".join(blocks), ">u4").reshape(len(blocks), BLOCK_WORDS)
    schedules[:BLOCK_WORDS, : len(blocks)] = words.T
    shuffling.extend_schedules(schedules.ravel())
    return schedules.ravel()
