"""Accuracy: a game's skill as the percentage that players are shown."""

from collections.abc import Sequence

# Careless play gives away a little more than this on a daily deal. The figure is part of the API.
_LOSS_AT_HALF = 3.0


def accuracy(skill: float | None) -> float | None:
    """The accuracy of a skill figure, from 0 to 100, or None for a game that is not measured.

    It is 100 for play as good as the reference's. The curve is flat there, so that close calls cost
    next to nothing, and it passes 50 at three cards given away.

    >>> [accuracy(skill) for skill in (0.1, 0, -0.2, -1, -3, -6, None)]
    [100.0, 100.0, 99.6, 90.0, 50.0, 20.0, None]
    """
    if skill is None:
        return None
    return round(100 / (1 + (min(skill, 0) / _LOSS_AT_HALF) ** 2), 1)


def is_flawless(choices: Sequence[tuple[int, bool]] | None, skill: float | None) -> bool:
    """Whether a game had choices, every one was played best, and its accuracy reads 100%."""
    is_all_best = bool(choices) and all(is_best for _round, is_best in choices or ())
    return is_all_best and round(accuracy(skill) or 0) == 100
