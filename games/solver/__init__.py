"""Best scores, the blind player, picking deals, and a game's skill and review.

This file and `practice` load no Numba, so a web process can use them. The other modules do.
"""

from enum import StrEnum

__all__ = ["REFERENCE_MEAN_SCORE", "REFERENCE_VERSION", "MistakeKind"]

# Store it with each skill figure: figures of different versions do not compare.
REFERENCE_VERSION = 1
# On random deals, by rule set, each ± 0.004. From `python -m benchmarks.skill reference`.
REFERENCE_MEAN_SCORE = {"standard": 38.030, "classic": 37.971, "strict": 37.971}


class MistakeKind(StrEnum):
    STOPPED_EARLY = "stopped_early"
    MISSED_DISCARD = "missed_discard"
    # A gap was left empty that was better filled.
    UNUSED_GAP = "unused_gap"
    # The wrong card went to a gap, or one that was better left where it lay.
    WRONG_MOVE = "wrong_move"
    # A card was discarded that was better held back for the next deal.
    EARLY_DISCARD = "early_discard"
