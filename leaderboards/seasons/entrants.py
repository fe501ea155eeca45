"""Who plays a season. A sealed season's audience is kept equal to its entrants here."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from acesup_site.common.players import Player
from acesup_site.common.text import one_line
from games.models import Series
from leaderboards.models import Membership
from leaderboards.seasons.models import Entrant, EntrantDay, Season
from leaderboards.seasons.selectors import awaiting_admission, first_tries
from leaderboards.services.leagues import check_owner, lock_league

LONGEST_REASON = 200

Audience = Series.players.through


def enter(season: Season, player_ids: Iterable[int]) -> None:
    ids = list(player_ids)
    Entrant.objects.bulk_create(
        [Entrant(season=season, player_id=each) for each in ids],
        update_conflicts=True,
        unique_fields=["season", "player"],
        update_fields=["has_left"],
    )
    if season.series:
        season.series.players.add(*ids)


def lock_running(season: Season, owner: Player) -> Season:
    """For an owner's change: the season as it now is, held until the transaction ends."""
    lock_league(season.league_id)
    check_owner(season.league, owner)
    if running := Season.objects.filter(pk=season.pk, finished_at=None).first():
        return running
    raise ValidationError({"season": _("The season is over, so it can no longer be changed.")})


@transaction.atomic
def admit(season: Season, owner: Player, player_id: int) -> None:
    season = lock_running(season, owner)
    enter(
        season, awaiting_admission(season).filter(player=player_id).values_list("player", flat=True)
    )


@transaction.atomic
def void_day(season: Season, owner: Player, entrant_id: int, day: date, reason: str) -> None:
    """For this season only: the game stays on the site's boards."""
    season, reason = lock_running(season, owner), one_line(reason)
    if not 0 < len(reason) <= LONGEST_REASON:
        raise ValidationError({"reason": _("Give a reason of up to 200 characters.")})
    players = first_tries(season).filter(deal__date=day).values("player")
    if not (entrant := season.entrants.filter(pk=entrant_id, player__in=players).first()):
        raise ValidationError({"player": _("That player has no game on this day.")})
    EntrantDay.objects.update_or_create(entrant=entrant, day=day, defaults={"void_reason": reason})


@transaction.atomic
def restore_day(season: Season, owner: Player, entrant_id: int, day: date) -> None:
    season = lock_running(season, owner)
    EntrantDay.objects.filter(entrant__season=season, entrant=entrant_id, day=day).update(
        void_reason=""
    )


def member_joined(instance: Membership, created: bool, **kwargs: Any) -> None:
    if not created or instance.player.is_bot:
        return
    for season in instance.league.seasons.filter(finished_at=None):
        if not (season.sealed and season.has_begun):
            enter(season, [instance.player_id])


def member_left(instance: Membership, **kwargs: Any) -> None:
    league, player = instance.league_id, instance.player_id
    Audience.objects.filter(series__season__league=league, player=player).delete()
    # The entrant stays, so that leaving hides neither a look at a deal nor a voided game.
    running = Entrant.objects.filter(season__league=league, season__finished_at=None)
    running.filter(player=player).update(has_left=True)


def season_deleted(instance: Season, **kwargs: Any) -> None:
    """Its games stay their players' own, and so does the series that they need."""
    if instance.series_id:
        Audience.objects.filter(series=instance.series_id).delete()
        Series.objects.filter(pk=instance.series_id).exclude(deals__games__isnull=False).delete()
