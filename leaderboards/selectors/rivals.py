"""How one player's score stands among the others on a board: ranks, ties and rivals by name."""

from typing import NamedTuple

from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from common.players.models import Player
from common.queries import prepared
from common.ranking import ScoreCounts
from leaderboards.measures import Board
from leaderboards.models import Entry, League, Membership


class Rank(NamedTuple):
    """A score's rank among `players`, which includes its own player and `tied` others."""

    rank: int
    tied: int
    players: int

    @classmethod
    def among(cls, counts: ScoreCounts, score: int, *, is_counted: bool = True) -> "Rank":
        """The rank of a score. A guest's is not among the counts, and is ranked as if it were."""
        tied = max(0, counts.by_score.get(score, 0) - is_counted)
        return cls(counts.rank_of(score), tied, counts.players + (not is_counted))


class Rival(NamedTuple):
    # None stands for the viewer, in a list that shows them among their rivals.
    name: str | None
    score: int


@prepared
def first_leagues(player_id: int, *, most: int) -> QuerySet[League]:
    """The first few of a player's leagues, by name."""
    return League.objects.filter(memberships__player=player_id).order_by("name", "id")[:most]


def nearest_rivals(
    board: Board, player: Player, score: int, *, in_leagues: bool, most: int
) -> list[Rival]:
    """The players whose scores are nearest to `score`, and the player among them, best first.

    They come from the player's leagues, or else from the whole board, which must then be small.
    """
    rows = _nearest(board.key, player.pk, score, in_leagues=in_leagues, most=most)
    rivals = [Rival(name, -minus_score) for name, minus_score in rows]
    return sorted([Rival(None, score), *rivals], key=lambda each: -each.score) if rivals else []


def latest_league_mates(board: Board, player: Player, most: int) -> tuple[list[str], int]:
    """The names of the latest few league mates to get on a board, and how many more are on it."""
    names = [str(name) for name in _latest_mates(board.key, player.pk, most=most + 1)]
    more = _others(board.key, player.pk, in_leagues=True).count() - most if names[most:] else 0
    return names[:most], more


def _others(board: str, player_id: int, *, in_leagues: bool) -> QuerySet[Entry]:
    entries = Entry.objects.filter(board=board).exclude(player=player_id)
    if not in_leagues:
        return entries
    leagues = Membership.objects.filter(player=player_id).values("league")
    return entries.filter(player__in=Membership.objects.filter(league__in=leagues).values("player"))


@prepared
def _nearest(
    board: str, player_id: int, score: int, *, in_leagues: bool, most: int
) -> QuerySet[Entry, tuple[str | None, int]]:
    entries = _others(board, player_id, in_leagues=in_leagues)
    nearest = entries.order_by(Abs(F("minus_score") + score), "minus_score", "reached_at")
    return nearest.values_list("player__username", "minus_score")[:most]


@prepared
def _latest_mates(board: str, player_id: int, *, most: int) -> QuerySet[Entry, str | None]:
    latest = _others(board, player_id, in_leagues=True).order_by("-reached_at")
    return latest.values_list("player__username", flat=True)[:most]
