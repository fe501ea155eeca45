"""Who plays a season, and which of their games the owner has voided.

A sealed season's audience is kept equal to its entrants here. Every function is safe to repeat.
"""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.players.models import Player
from common.text import one_line
from games.models import Game, Kind
from leaderboards.models import League, Membership
from leaderboards.seasons.models import Entrant, EntrantDay, Season
from leaderboards.seasons.selectors.progress import awaiting_admission
from leaderboards.seasons.services import standings
from leaderboards.seasons.visibility import Audience
from leaderboards.selectors.leagues import check_owner, lock_league

LONGEST_REASON = 200


def enter(season: Season, members: QuerySet[Membership]) -> None:
    """Make members entrants, with the games that they have already played on the season's days."""
    hidden = dict(members.filter(player__is_bot=False).values_list("player", "player__is_hidden"))
    known = set(season.entrants.filter(player__in=hidden).values_list("player", flat=True))
    Entrant.objects.bulk_create(
        Entrant(season_id=season.pk, player_id=pk, is_withdrawn=is_hidden)
        for pk, is_hidden in hidden.items()
        if pk not in known
    )
    if season.series_id:
        audience = [Audience(series_id=season.series_id, player_id=pk) for pk in hidden]
        Audience.objects.bulk_create(audience, ignore_conflicts=True)
    days = season.days_so_far
    played = Game.objects.filter(deal__series=season.played_series.pk, deal__date__in=days)
    # Among all the members of a new season, only those who played today have anything to record.
    concerned = known | set(hidden)
    if len(concerned) > 1:
        concerned = known | set(played.filter(player__in=hidden).values_list("player", flat=True))
    entrants = standings.lock_entrants(season, player__in=concerned)
    for entrant in entrants:
        entrant.has_left, entrant.is_withdrawn = False, hidden[entrant.player_id or 0]
    standings.refresh(entrants, days or [season.first_day])


def member_joined(league: League, player: Player) -> None:
    """Enter a new member in the league's season. A sealed one that has begun needs the owner."""
    for season in _seasons_in_play(league):
        if not (season.sealed and season.has_begun):
            enter(season, league.memberships.filter(player=player))


def member_left(league: League, player: Player) -> None:
    """Close a league's sealed deals to a player, and withdraw them from its season.

    Once a season is over their place stands, so that nobody's leaving hands on its title.
    """
    Audience.objects.filter(series__season__league=league, player=player).delete()
    for season in _seasons_in_play(league):
        for entrant in standings.lock_entrants(season, player=player):
            entrant.has_left = entrant.is_withdrawn = True
            standings.store([(entrant, entrant.record)])


@transaction.atomic
def admit(season: Season, owner: Player, player_id: int) -> None:
    """Let a member who joined late play a sealed season."""
    season = lock_unfinished(season, owner)
    if season.is_over:
        raise ValidationError({"season": _("The season is over, so nobody can be admitted.")})
    enter(season, awaiting_admission(season).filter(player=player_id))


@transaction.atomic
def record_look(season: Season, player: Player, day: date) -> None:
    """Note that a player has opened a sealed deal."""
    for entrant in standings.lock_entrants(season, player=player):
        EntrantDay.objects.get_or_create(entrant=entrant, day=day)
        standings.refresh([entrant], [day])


@transaction.atomic
def void_day(season: Season, owner: Player, entrant_id: int, day: date, reason: str) -> None:
    """Stop a game from counting in this season. It stays on the site's boards."""
    season, reason = lock_unfinished(season, owner), one_line(reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise ValidationError({"reason": _("Give a reason of up to 200 characters.")})
    entrants = standings.lock_entrants(season, pk=entrant_id)
    if not (entrants and _has_game(entrants[0], day)):
        raise ValidationError({"player": _("That player has no game on this day.")})
    EntrantDay.objects.update_or_create(
        entrant=entrants[0], day=day, defaults={"void_reason": reason}
    )
    standings.refresh(entrants, [day])


@transaction.atomic
def restore_day(season: Season, owner: Player, entrant_id: int, day: date) -> None:
    """Undo `void_day`."""
    entrants = standings.lock_entrants(lock_unfinished(season, owner), pk=entrant_id)
    if EntrantDay.objects.filter(entrant__in=entrants, day=day).update(void_reason=""):
        standings.refresh(entrants, [day])


def lock_unfinished(season: Season, owner: Player) -> Season:
    """Read a season afresh for a change by its owner, and hold it until the transaction ends."""
    lock_league(season.league_id)
    check_owner(season.league, owner)
    if unfinished := Season.objects.filter(pk=season.pk, finished_at=None).first():
        return unfinished
    raise ValidationError({"season": _("The season is over, so it can no longer be changed.")})


def _seasons_in_play(league: League) -> list[Season]:
    unfinished = league.seasons.filter(finished_at=None).select_related("series")
    return [season for season in unfinished if not season.is_over]


def _has_game(entrant: Entrant, day: date) -> bool:
    games = Game.objects.filter(player=entrant.player_id, kind=Kind.FIRST, deal__date=day)
    on_its_deal = games.filter(deal__series=entrant.season.played_series.pk)
    return entrant.record.outcome(day) is not None or on_its_deal.exists()
