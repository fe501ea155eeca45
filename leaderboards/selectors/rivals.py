"""The players who are near one player on a board, or in a league with them."""

from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from common.players.models import Player
from common.queries import prepared
from leaderboards.measures import Board
from leaderboards.models import Entry, League, Membership


@prepared
def first_leagues(player_id: int, *, most: int) -> QuerySet[League]:
    """Return the first few of a player's leagues, by name."""
    return League.objects.filter(memberships__player=player_id).order_by("name", "id")[:most]


def nearest_rivals(
    board: Board, player: Player, score: int, *, in_leagues: bool, most: int
) -> list[tuple[str | None, int]]:
    """Return the names and scores nearest to `score`, best first, with the player's as None.

    They come from the player's leagues, or else from the whole board, which must then be small.
    """
    rows = _nearest(board.key, player.pk, score, in_leagues=in_leagues, most=most)
    rivals = [(name, -minus_score) for name, minus_score in rows]
    return sorted([(None, score), *rivals], key=lambda each: -each[1]) if rivals else []


def latest_league_mates(board: Board, player: Player, most: int) -> tuple[list[str], int]:
    """Return the latest few league mates to get on a board, and how many more are on it."""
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
