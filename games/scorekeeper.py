"""The one seam to the leaderboards, which `games` may not import."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from acesup_site.common.players import Player
from games.models import Deal, Game


class Scorekeeper(Protocol):
    def results_changed(self, players: Sequence[Player], deals: Sequence[Deal] | None) -> None:
        """Called in the transaction that changed results, with the players locked.

        `deals` are those whose results changed. None is for a change to the players themselves.
        """

    def rank_of(self, game: Game) -> int | None: ...


def scorekeeper() -> Scorekeeper:
    return cast(Scorekeeper, import_module(settings.ACESUP_SCOREKEEPER))
