from uuid import UUID

from django.db.models import QuerySet

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from leaderboards.models import League, Membership


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(memberships__player=player).order_by("name", "id")


def league_of_member(league_id: UUID, viewer: Player | None) -> League:
    """To an outsider, a league is no different from one that does not exist."""
    if league := leagues_of(viewer).filter(pk=league_id).first() if viewer else None:
        return league
    raise NotFound("You are in no league with this id.")


def members_of(league: League, viewer: Player) -> list[Membership]:
    """The owner first. Hidden players are seen only by themselves."""
    members = league.memberships.select_related("player").order_by("pk")
    return [each for each in members if not each.player.is_hidden or each.player == viewer]


def owner_id(league: League) -> int | None:
    members = league.memberships.order_by("player__is_hidden", "pk")
    return members.values_list("player_id", flat=True).first()
