"""A player's games, as the boards and the profile count them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from acesup_site.common.players import Player
from games import days
from games.engine import WINNING_SCORE
from games.models import Game, Kind
from leaderboards.ranking import Result, streaks_of


def results_of(player_ids: Collection[int], day: date | None) -> dict[int, list[Result]]:
    """All first tries, and the retries of `day` (of every day if it is None)."""
    retries = Q(kind=Kind.RETRY) & (Q(deal__date=day) if day else Q())
    games = Game.objects.filter(
        Q(kind=Kind.FIRST) | retries,
        player_id__in=player_ids,
        finished_at__isnull=False,
        voided=False,
    )
    results = defaultdict(list)
    rows = games.values_list("player_id", "deal__date", "kind", "cleared", "finished_at", "id")
    for player_id, played_on, kind, cleared, finished_at, game_id in rows:
        assert played_on and finished_at
        results[player_id].append(
            Result(played_on, kind == Kind.FIRST, cleared, finished_at, game_id)
        )
    return results


@dataclass(frozen=True)
class Profile:
    username: str | None
    played: int
    wins: int
    average: float | None
    streak: int
    best_streak: int
    first_tries: list[Game]


def profile_of(player: Player) -> Profile:
    games = player.games.filter(kind=Kind.FIRST, voided=False).select_related("deal")
    fields = ("player_id", "cleared", "finished_at", "deal__date", "deal__par")
    by_day = {game.deal.date: game for game in games.only(*fields) if game.deal}
    finished = {day: game for day, game in sorted(by_day.items()) if game.is_over}
    # Yesterday is not lost while its game can still be finished.
    unsettled = days.first_unsettled_day()
    streaks = streaks_of(finished, unsettled if unsettled in by_day else days.today())
    scores = [game.cleared for game in finished.values()]
    return Profile(
        username=player.username,
        played=len(scores),
        wins=scores.count(WINNING_SCORE),
        average=round(sum(scores) / len(scores), 1) if scores else None,
        streak=streaks.current,
        best_streak=streaks.best,
        first_tries=list(finished.values()),
    )
