"""Reading awards, the players who contest them, and what a player has still to be told."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from common.players.models import Player
from common.queries import prepared
from games.days import DAY
from games.models import Deal
from games.selectors.deals import opened_deal_of
from games.selectors.games import unfinished_game
from leaderboards.awards.models import Award, Contest, ToldStreak
from leaderboards.models import Entry, Membership
from leaderboards.scorecards import MISSED
from leaderboards.selectors.profiles import Profile

_PLACES = 3
_SHORTEST_STREAK = 2


class EndedStreak(NamedTuple):
    days: int
    last_day: date
    # None if the site had no deal on the day after the streak, or the player is in a game on it.
    missed: Deal | None


def entries_in(contest: Contest) -> QuerySet[Entry]:
    """Return a contest's entries, best first. A winner who has left the league still counts."""
    entries = Entry.objects.filter(board=contest.board)
    if not contest.is_of_site:
        members = Membership.objects.filter(league=contest.league_id, pk__lte=contest.last_member)
        players = members.values("player").union(contest.awards.values("player"))
        # The subquery keeps the database from walking the whole site's board in order of score.
        entries = Entry.objects.filter(pk__in=entries.filter(player__in=players).values("pk"))
    return entries.order_by("minus_score")


def places_in(contest: Contest) -> int:
    """Return how many places earn an award: in a league, none for one player and one for two."""
    players = _PLACES if contest.is_of_site else entries_in(contest).count()
    return _PLACES if players >= _PLACES else max(0, players - 1)


def awards_of(player: Player, viewer: Player | None) -> list[Award]:
    """Return a player's awards, newest first. Only a league's members get its name."""
    return _awards(player.pk, viewer.pk if viewer else 0) if player.is_listed else []


def untold_awards(player: Player) -> list[Award]:
    """Return the awards that a player has not been told of, best first."""
    awards = _awards(player.pk, player.pk, only_untold=True) if player.is_listed else []
    return sorted(awards, key=lambda award: (award.rank, award.contest.period.span != "month"))


def untold_streak(player: Player, profile: Profile) -> EndedStreak | None:
    """Return the player's latest streak, if it has ended and they have not been told."""
    played = profile.card.cleared
    days = len(played.marks.rpartition(MISSED)[2])
    if profile.streak or days < _SHORTEST_STREAK or _told(player.pk, played.last_day):
        return None
    missed = opened_deal_of(played.last_day + DAY)
    is_begun = missed and unfinished_game(player, missed)
    return EndedStreak(days, played.last_day, None if is_begun else missed)


def exported_awards(player: Player) -> Iterable[dict[str, Any]]:
    for award in _awards(player.pk, player.pk):
        yield {
            "period": award.contest.period.key,
            "in_league": not award.contest.is_of_site,
            "league": award.league_name,
            "rank": award.rank,
            "score": award.score,
            "shared": award.is_shared,
            "told": award.is_told,
        }


def exported_streaks(player: Player) -> Iterable[Any]:
    return ToldStreak.objects.filter(player=player).values("last_day")


@prepared
def _awards(player_id: int, viewer_id: int, *, only_untold: bool = False) -> QuerySet[Award]:
    shared = Membership.objects.filter(player=viewer_id, league=OuterRef("contest__league"))
    awards = Award.objects.filter(
        Q(is_told=False) if only_untold else Q(), player=player_id, is_lapsed=False
    )
    name = Subquery(shared.values("league__name"))
    named = awards.select_related("contest").annotate(league_name=name)  # type: ignore[no-redef]
    site_first = F("contest__last_member").asc(nulls_first=True)
    return named.order_by("-contest__last_day", site_first, "contest")


@prepared
def _told(player_id: int, last_day: date) -> QuerySet[ToldStreak]:
    return ToldStreak.objects.filter(player=player_id, last_day__gte=last_day)
