"""How far a season has got, and what it is waiting for."""

from datetime import date
from enum import StrEnum

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from common.jobs.claims import without_failed
from games.models import Deal, Game, Kind
from games.selectors.analysis import SKILL
from leaderboards.models import Membership
from leaderboards.seasons.models import Season

_FEW_GAMES = 3


class Stage(StrEnum):
    COMING = "coming"
    RUNNING = "running"
    # The last deal has closed, and some games are still to be ended or measured.
    COUNTING = "counting"
    # Every figure is in, and the owner may still void a game.
    CHECKING = "checking"
    FINISHED = "finished"


def stage_of(season: Season) -> Stage:
    if season.finished_at:
        return Stage.FINISHED
    if not season.is_over:
        return Stage.RUNNING if season.has_begun else Stage.COMING
    return Stage.CHECKING if is_complete(season, season.days[-1]) else Stage.COUNTING


def is_complete(season: Season, day: date) -> bool:
    """Say whether the days through this one have settled, with every figure that ranks them."""
    if day >= season.today or timezone.now() < season.settles_at(day):
        return False
    if unfinished_games(season, day):
        return False
    if not season.ranked_by.needs_skill:
        return True
    waiting = season.entrants.filter(is_withdrawn=False, days__gt=F("days_measured"))
    if not waiting.exists():
        return True
    unmeasured = Game.objects.filter(
        deal__in=deals_through(season, day),
        player__in=waiting.values("player"),
        kind=Kind.FIRST,
        finished_at__isnull=False,
        skill=None,
        voided=False,
    )
    return not without_failed(SKILL, unmeasured).exists()


def unfinished_games(season: Season, through: date) -> list[Game]:
    """Return a few of the entrants' first tries, up to a day, that nobody has ended yet."""
    deals = deals_through(season, min(through, season.last_day)).filter(settled_at=None)
    # With `player__in`, a database would look up every game of every entrant. This way it reads
    # only the index of unfinished games.
    entrant = season.entrants.filter(is_withdrawn=False, player=OuterRef("player"))
    games = Game.objects.filter(Exists(entrant), deal__in=deals, kind=Kind.FIRST, finished_at=None)
    return list(games.select_related("deal")[:_FEW_GAMES])


def deals_through(season: Season, day: date) -> QuerySet[Deal]:
    """Return the deals of the season's days, up to and including this one."""
    deals = Deal.objects.filter(series=season.played_series.pk, date__range=(season.first_day, day))
    return deals.filter(date__iso_week_day__in=season.weekdays)


def awaiting_admission(season: Season) -> QuerySet[Membership]:
    """Return the members who joined after a sealed season began, and have not been admitted."""
    if not season.sealed or season.is_over:
        return Membership.objects.none()
    entered = season.entrants.filter(has_left=False, player__isnull=False).values("player")
    members = Membership.objects.filter(league=season.league_id, player__is_bot=False)
    return members.exclude(player__in=entered).select_related("player").order_by("pk")
