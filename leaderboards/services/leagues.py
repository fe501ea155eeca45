from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from acesup_site.common.errors import Forbidden
from acesup_site.common.players import Player, lock_players
from acesup_site.common.text import is_visible, one_line
from leaderboards.models import League, Membership, new_invite_code
from leaderboards.selectors.leagues import league_of_invite, leagues_of, owner_id

MOST_MEMBERS = 500
MOST_LEAGUES = 50
LONGEST_NAME = 50

# Sent with the `league` while the member, and their games, are still there.
member_leaving = Signal()


@transaction.atomic
def create_league(founder: Player, name: str) -> League:
    name = one_line(name)
    if len(name) > LONGEST_NAME or not is_visible(name):
        raise ValidationError({"name": _("A league's name has 1 to 50 visible characters.")})
    _check_room_for(founder)
    league = League.objects.create(name=name)
    Membership.objects.create(league=league, player=founder)
    return league


@transaction.atomic
def join(player: Player, invite_code: str) -> League:
    if league := leagues_of(player).filter(invite_code=invite_code).first():
        return league
    _check_room_for(player)
    list(League.objects.select_for_update().filter(invite_code=invite_code))
    league = league_of_invite(invite_code)
    if league.memberships.count() >= MOST_MEMBERS:
        raise ValidationError({"league": _("This league is full: it has 500 members.")})
    Membership.objects.get_or_create(league=league, player=player)
    return league


@transaction.atomic
def leave(league: League, player: Player) -> None:
    """The last to leave takes the league with them."""
    for locked in League.objects.select_for_update().filter(pk=league.pk):
        member_leaving.send(League, league=locked)
        locked.memberships.filter(player=player).delete()
        if not locked.memberships.exists():
            locked.delete()


def leave_all(player: Player) -> None:
    for league in leagues_of(player):
        leave(league, player)


def remove_member(league: League, owner: Player, membership_id: int) -> None:
    check_owner(league, owner)
    for membership in league.memberships.filter(pk=membership_id):
        leave(league, membership.player)


@transaction.atomic
def hand_over(league: League, owner: Player, membership_id: int) -> None:
    lock_league(league.pk)
    check_owner(league, owner)
    if not league.memberships.filter(pk=membership_id).update(is_owner=True):
        raise ValidationError({"member": _("That player is no longer a member.")})
    league.memberships.exclude(pk=membership_id).update(is_owner=False)


def renew_invite(league: League, owner: Player) -> None:
    check_owner(league, owner)
    League.objects.filter(pk=league.pk).update(invite_code=new_invite_code())


def delete_league(league: League, owner: Player) -> None:
    check_owner(league, owner)
    league.delete()


def lock_league(league_id: UUID) -> None:
    """Holds its members, owner and seasons until the transaction ends."""
    list(League.objects.select_for_update().filter(pk=league_id))


def check_owner(league: League, player: Player) -> None:
    if owner_id(league) != player.pk:
        raise Forbidden(_("Only the league's owner can do that."))


def _check_room_for(player: Player) -> None:
    if player.is_guest:
        raise ValidationError({"player": _("Choose a name before you join a league.")})
    lock_players([player.pk])
    if leagues_of(player).count() >= MOST_LEAGUES:
        raise ValidationError({"player": _("You are in 50 leagues: leave one first.")})
