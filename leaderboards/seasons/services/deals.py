"""A season's deals: opening them for a player, and ordering the sealed ones ahead."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.jobs.jobs import UNTIL_DONE, Job
from common.players.models import Player
from games.days import times_of
from games.models import Deal
from games.services import deals
from leaderboards.seasons.models import EntrantDay, Season
from leaderboards.seasons.services.entrants import record_look
from leaderboards.seasons.visibility import may_play, no_deal_on


def open_deal(season: Season, written_day: str, player: Player) -> Deal:
    """Return a season's deal to a member. Looking at an unsettled sealed deal is recorded."""
    if season.sealed and not may_play(season, player):
        detail = _("This season’s deals are only for its players. The league’s owner admits them.")
        raise NotFound(detail)
    day = deals.read_day(written_day) or season.today
    # Whoever had begun a game when the season was ended early can still finish it.
    begun = player.games.filter(deal__series=season.series_id, deal__date=day)
    if day > season.today or not (season.counts(day) or (season.sealed and begun.exists())):
        raise no_deal_on(day)
    deal = deals.opened_deal(day.isoformat(), season.played_series)
    looks = EntrantDay.objects.filter(entrant__season=season, entrant__player=player, day=day)
    if season.sealed and not deal.is_settled and not looks.exists():
        record_look(season, player, day)
    return deal


def order_coming_deals(season: Season) -> None:
    """Order a sealed season's deals of today and of its next day, and note when to order again."""
    if not season.series:
        return
    following = season.day_after(season.today)
    for day in (season.today, following):
        if day and season.counts(day):
            deals.order_deal(season.series, day)
    due_at = times_of(following, season.zone).opens_at if following else None
    Season.objects.filter(pk=season.pk).update(deals_due_at=due_at)


def _due_to_order() -> QuerySet[Season]:
    due = Season.objects.filter(deals_due_at__lte=timezone.now())
    return due.select_related("series").order_by("deals_due_at")


order_sealed_deals = Job(
    "sealed deals", _due_to_order, order_coming_deals, UNTIL_DONE, interval=300
)
