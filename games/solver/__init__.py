"""Best scores, the blind player, picking deals, and a game's skill and review.

This module, `mistakes` and `practice` do not load Numba, so a web process can import them.
"""

from enum import StrEnum

from games.engine import RULE_SETS

__all__ = ["REFERENCE_MEAN_SCORE", "REFERENCE_VERSION", "MistakeKind"]

# How many bonus deals a day has.
BONUS_DEALS = 4
# Every skill figure is stored with this number, because figures of two versions do not compare.
REFERENCE_VERSION = 1
# Each rule set's `reference_mean`, by its name.
REFERENCE_MEAN_SCORE = {name: rules.reference_mean for name, rules in RULE_SETS.items()}


class MistakeKind(StrEnum):
    """What went wrong in a round that gave cards away."""

    STOPPED_EARLY = "stopped_early"
    MISSED_DISCARD = "missed_discard"
    # A gap was left empty that was better filled.
    UNUSED_GAP = "unused_gap"
    # The wrong card went to a gap, or one that was better left where it lay.
    WRONG_MOVE = "wrong_move"
    # A card was discarded that was better held back for the next deal.
    EARLY_DISCARD = "early_discard"
