from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from leaderboards.measures import Board
from leaderboards.models import Entry, League, Membership
from leaderboards.selectors.entries import entries_of, score_counts


class LeaguePlace(NamedTuple):
    league: League
    rank: int
    players: int


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(memberships__player=player).order_by("name", "id")


def league_of_member(league_id: UUID, viewer: Player | None) -> League:
    """To an outsider, a league is no different from one that does not exist."""
    if league := leagues_of(viewer).filter(pk=league_id).first() if viewer else None:
        return league
    detail = _("You are in no league at this address. A league is seen only by its members.")
    raise NotFound(detail, sign_in=True)


def league_of_invite(code: str) -> League:
    if league := League.objects.filter(invite_code=code).first():
        return league
    raise NotFound(
        _("This invite link has been replaced, or its league is gone. Ask a member for a new one.")
    )


def members_of(league: League, viewer: Player) -> list[Membership]:
    """Oldest first. A hidden player is seen only by themselves and by the owner."""
    members = league.memberships.select_related("player").order_by("pk")
    sees_all = owner_id(league) == viewer.pk
    return [each for each in members if sees_all or each.player.is_listed or each.player == viewer]


def owner_id(league: League) -> int | None:
    members = league.memberships.order_by("-is_owner", "pk")
    return members.values_list("player_id", flat=True).first()


def league_places(player: Player, board: Board, score: int, most: int) -> list[LeaguePlace]:
    """Where a score stands in each of the player's leagues."""
    counted = ((each, score_counts(board, [score], each)) for each in leagues_of(player))
    places = (
        LeaguePlace(league, counts.rank_of(score), counts.players) for league, counts in counted
    )
    return list(islice(places, most))


def league_mates_on(board: Board, player: Player) -> QuerySet[Entry]:
    """The entries of those who share a league with the player, latest first."""
    members = Membership.objects.filter(league__in=leagues_of(player).values("pk"))
    entries = entries_of(board, None).filter(player__in=members.values("player"))
    return entries.exclude(player=player).order_by("-reached_at")
