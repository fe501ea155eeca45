"""Judges another try at a reviewed mistake. It loads no Numba, so a web process can use it."""

from games.engine import Position, write
from games.solver.findings import Mistake

__all__ = ["is_good_play", "table_key"]


def table_key(position: Position) -> str:
    """Return the piles as text, such as `|5D|7C KH|AS`, sorted so that places do not matter."""
    return "|".join(sorted(map(write, position.piles)))


def is_good_play(mistake: Mistake, end: Position) -> bool:
    """Return whether ending the mistake's round on `end` is as good as the better play."""
    if end.stock:
        return table_key(end) in mistake["good_tables"]
    return sum(map(len, end.piles)) <= sum(map(len, mistake["tables"]["better"]))
