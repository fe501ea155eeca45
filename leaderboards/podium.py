"""The leaders of a board or a season, with those who tie as one group."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

_LAST_RANK = 3
_MOST_NAMED = 5


class Leaders(NamedTuple):
    """The players who share one of the first ranks. Only the first few are in `names`."""

    rank: int
    score: str
    players: int
    # A former player has no name.
    names: list[str | None]


def podium(
    rows: Iterable[tuple[int, str | None, str]], sharing: Mapping[int, int]
) -> list[Leaders]:
    """Group the first rows, each a rank, a name and a score. `sharing` counts a rank's players.

    >>> rows = [(1, "ada", "48"), (1, "bob", "48"), (3, "cy", "45"), (4, "dee", "40")]
    >>> [(each.rank, each.names) for each in podium(rows, {1: 2, 3: 1, 4: 1})]
    [(1, ['ada', 'bob']), (3, ['cy'])]
    """
    groups: dict[int, Leaders] = {}
    for rank, name, score in rows:
        if rank > _LAST_RANK:
            break
        group = groups.setdefault(rank, Leaders(rank, score, sharing[rank], []))
        if len(group.names) < _MOST_NAMED:
            group.names.append(name)
    return list(groups.values())
