"""Accuracy: a game's skill as the percentage that players are shown."""

# Careless play gives away about this many cards on a daily deal. The figure is part of the API.
_CARDS_THAT_HALVE = 3.0


def accuracy(skill: float | None) -> float | None:
    """The accuracy of a skill figure, from 0 to 100, or None for a game that is not measured.

    It is 100 for play as good as the reference's, and halves with every three cards given away.

    >>> [accuracy(skill) for skill in (0.1, 0, -0.3, -3, -6, None)]
    [100.0, 100.0, 93.3, 50.0, 25.0, None]
    """
    if skill is None:
        return None
    return round(100 * float(0.5 ** (max(-skill, 0) / _CARDS_THAT_HALVE)), 1)
