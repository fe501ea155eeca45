"""How `games` tells the leaderboards of results, which it may not import.

`ACESUP_SCOREKEEPER` names a module with the functions of `Scorekeeper`.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from common.players.models import Player
from games.models import Deal, Game


class Scorekeeper(Protocol):
    def results_changed(self, players: Sequence[Player], deals: Sequence[Deal] | None) -> None:
        """Bring the boards up to date, inside the transaction that has the players locked.

        `deals` are those whose results changed. None is for a change to the players themselves.
        """

    def rank_of(self, game: Game) -> int | None:
        """A finished game's rank on its day's board, or None if it is on none."""


def scorekeeper() -> Scorekeeper:
    return cast(Scorekeeper, import_module(settings.ACESUP_SCOREKEEPER))
