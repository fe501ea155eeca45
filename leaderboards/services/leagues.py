"""Making, joining, leaving and running a league. Every function is safe to repeat."""

from secrets import token_hex
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.players.models import Player
from common.players.name_rules import check_name
from common.players.selectors import lock_players
from common.text import is_visible, one_line
from leaderboards.models import League, Membership, new_invite_code
from leaderboards.seasons.services import entrants
from leaderboards.seasons.services.rules import delete_season
from leaderboards.selectors.leagues import (
    check_owner,
    check_sharing_allowed,
    heir_of,
    league_of_invite,
    leagues_of,
    lock_league,
    owner_id,
)

MOST_MEMBERS = 500
MOST_LEAGUES = 50
LONGEST_NAME = 50


@transaction.atomic
def create_league(founder: Player, name: str, id: UUID | None = None) -> League:
    """Make a league. Calling it again with the same `id` and name returns the one that was made."""
    name = one_line(name)
    if len(name) > LONGEST_NAME or not is_visible(name):
        raise ValidationError({"name": _("A league’s name has 1 to 50 visible characters.")})
    lock_players([founder.pk])
    if id and (made := leagues_of(founder).filter(pk=id, name=name).first()):
        return made
    check_name(name)
    _check_room_for(founder)
    league = League(name=name)
    if id and not League.objects.filter(pk=id).exists():
        league.id = id
    league.save(force_insert=True)
    Membership.objects.create(league=league, player=founder)
    return league


@transaction.atomic
def join(player: Player, invite_code: str) -> League:
    """Make a player a member of the league with this code, and enter them in its season."""
    lock_players([player.pk])
    if league := leagues_of(player).filter(invite_code=invite_code).first():
        return league
    _check_room_for(player)
    list(League.objects.select_for_update().filter(invite_code=invite_code))
    league = league_of_invite(invite_code)
    if league.memberships.count() >= MOST_MEMBERS:
        raise ValidationError({"league": _("This league is full: it has 500 members.")})
    Membership.objects.create(league=league, player=player)
    entrants.member_joined(league, player)
    return league


@transaction.atomic
def leave(league: League, player: Player) -> None:
    """Take a player out of a league.

    An owner's league passes to its longest-standing person. If there is none, it is deleted.
    """
    lock_league(league.pk)
    if owner_id(league) == player.pk:
        if not (heir := heir_of(league, player)):
            _delete(league)
            return
        _make_owner(heir)
    entrants.member_left(league, player)
    league.memberships.filter(player=player).delete()


def leave_all(player: Player) -> None:
    # Every caller locks leagues in the same order, which prevents deadlocks.
    for league in leagues_of(player).order_by("pk"):
        leave(league, player)


def remove_member(league: League, owner: Player, membership_id: int) -> None:
    check_owner(league, owner)
    for membership in league.memberships.filter(pk=membership_id):
        leave(league, membership.player)


@transaction.atomic
def hand_over(league: League, owner: Player, membership_id: int) -> None:
    """Make another member the owner."""
    lock_league(league.pk)
    heir = league.memberships.filter(pk=membership_id).select_related("player").first()
    if heir and heir.is_owner:
        return
    check_owner(league, owner)
    if not heir:
        raise ValidationError({"member": _("That player is no longer a member.")})
    if heir.player.is_bot:
        raise ValidationError({"member": _("A league cannot be handed to a bot.")})
    _make_owner(heir)


def renew_invite(league: League, owner: Player, old_code: str | None = None) -> None:
    """Replace the invite code. With `old_code`, only if that is still the one in use."""
    check_owner(league, owner)
    unchanged = League.objects.filter(pk=league.pk, invite_code=old_code or league.invite_code)
    unchanged.update(invite_code=new_invite_code())


def share_board(league: League, owner: Player) -> None:
    """Give the league's boards a read-only link, unless they have one."""
    check_owner(league, owner)
    check_sharing_allowed()
    # The log blanks out 32 hexadecimal digits, wherever they stand.
    League.objects.filter(pk=league.pk, board_code=None).update(board_code=token_hex(16))
    league.refresh_from_db()


def withdraw_board(league: League, owner: Player) -> None:
    """End the read-only link for good. Sharing the boards again makes another."""
    check_owner(league, owner)
    League.objects.filter(pk=league.pk).update(board_code=None)


@transaction.atomic
def delete_league(league: League, owner: Player) -> None:
    lock_league(league.pk)
    if owner_id(league) is not None:
        check_owner(league, owner)
        _delete(league)


def _delete(league: League) -> None:
    for season in league.seasons.all():
        delete_season(season)
    League.objects.filter(pk=league.pk).delete()


def _make_owner(heir: Membership) -> None:
    members = Membership.objects.filter(league=heir.league_id)
    members.filter(is_owner=True).update(is_owner=False, owner_since=None)
    members.filter(pk=heir.pk).update(is_owner=True, owner_since=timezone.now())


def _check_room_for(player: Player) -> None:
    if player.is_guest:
        raise ValidationError({"player": _("Choose a name before you join a league.")})
    if leagues_of(player).count() >= MOST_LEAGUES:
        raise ValidationError({"player": _("You are in 50 leagues: leave one first.")})
