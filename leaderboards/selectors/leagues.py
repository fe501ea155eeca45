"""Reading leagues, their members and their owners."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Forbidden, NotFound
from common.players.models import Player
from leaderboards.models import League, Membership

# For this long, pages tell a new owner that the league has passed to them.
_NEWS_OF_OWNERSHIP = timedelta(days=14)


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(memberships__player=player).order_by("name", "id")


def summaries_of(player: Player) -> QuerySet[League]:
    """Return a player's leagues, each with its number of `members`."""
    members = Membership.objects.filter(league=OuterRef("pk")).values("league")
    return leagues_of(player).annotate(
        members=Subquery(members.annotate(n=Count("pk")).values("n"))
    )


def league_of_member(league_id: UUID, viewer: Player | None) -> League:
    """Return a league to one of its members. Anyone else is told that there is none."""
    if viewer and (league := leagues_of(viewer).filter(pk=league_id).first()):
        return league
    detail = _("You are in no league at this address. A league is seen only by its members.")
    raise NotFound(detail, sign_in=True)


def league_of_owner(league_id: UUID, viewer: Player | None) -> League:
    """Return a league to its owner. Another member is refused, and a stranger finds none."""
    league = league_of_member(league_id, viewer)
    assert viewer
    check_owner(league, viewer)
    return league


def league_of_invite(code: str) -> League:
    if league := League.objects.filter(invite_code=code).first():
        return league
    raise NotFound(
        _("This invite link has been replaced, or its league is gone. Ask a member for a new one.")
    )


def check_sharing_allowed() -> None:
    """Refuse to show a board outside a private site, which has promised to keep strangers out."""
    if settings.ACESUP_ACCESS == "private":
        raise Forbidden(_("This site is private, so its boards cannot be shown elsewhere."))


def league_of_board_code(code: str) -> League:
    if league := League.objects.filter(board_code=code).first():
        return league
    raise NotFound(_("This board is no longer shared."))


def members_of(league: League, viewer: Player) -> QuerySet[Membership]:
    """Return the members, oldest first. A hidden one is seen only by themselves and the owner."""
    members = league.memberships.select_related("player").order_by("pk")
    if owner_id(league) == viewer.pk:
        return members
    return members.filter(player__is_hidden=False) | members.filter(player=viewer)


def owner_id(league: League) -> int | None:
    """Return the id of the player who owns the league."""
    members = Membership.objects.filter(league=league.pk).order_by("-is_owner", "pk")
    return members.values_list("player_id", flat=True).first()


def check_owner(league: League, player: Player) -> None:
    if owner_id(league) != player.pk:
        raise Forbidden(_("Only the league’s owner can do that."))


def heir_of(league: League, owner: Player) -> Membership | None:
    """Return the member who would own the league if its owner left.

    That is the longest-standing person, and one whom the site has hidden only as a last resort.
    """
    people = league.memberships.filter(player__is_bot=False).exclude(player=owner)
    return people.select_related("player").order_by("player__is_hidden", "pk").first()


def newly_owned(player: Player) -> QuerySet[League]:
    """Return the leagues that have lately passed to this player."""
    since = timezone.now() - _NEWS_OF_OWNERSHIP
    return League.objects.filter(
        memberships__player=player, memberships__is_owner=True, memberships__owner_since__gt=since
    )


def lock_league(league_id: UUID) -> None:
    """Hold a league's members, owner and seasons unchanged until the transaction ends."""
    list(League.objects.select_for_update().filter(pk=league_id))
