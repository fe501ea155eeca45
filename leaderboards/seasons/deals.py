"""A season's deals. A sealed one is made when first asked for, or ahead if the season is played."""

import time
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games.days import DAY
from games.models import Deal
from games.services import deals
from leaderboards.seasons.models import EntrantDay, Season
from leaderboards.seasons.selectors import may_play

# Long enough for a season of one day a week.
PLAYED_WITHIN = timedelta(days=8)


def open_deal(season: Season, written_day: str, player: Player) -> Deal:
    """The only way to a season's deal. Until a sealed one settles, looking at it is recorded."""
    if season.sealed and not may_play(season, player):
        detail = _("This season's deals are only for its players. The league's owner admits them.")
        raise NotFound(detail)
    day = deals.read_day(written_day) or season.today
    # Ending a season early takes away nobody's table.
    begun = player.games.filter(deal__series=season.series, deal__date=day)
    if day > season.today or not (season.counts(day) or (season.sealed and begun.exists())):
        raise NotFound(_("The season has no deal for %(day)s.") % {"day": day})
    if not season.series:
        return deals.opened_deal(day.isoformat())
    if not (deal := season.series.deals.filter(date=day).first()):
        if day < season.today:
            raise NotFound(_("Nobody opened the deal of %(day)s, so there is none.") % {"day": day})
        deal = deals.make_deal_now(season.series, day)
    if not deal.is_settled:
        entrant = season.entrants.get(player=player)
        if EntrantDay.objects.get_or_create(entrant=entrant, day=day)[1]:
            Season.objects.filter(pk=season.pk).update(last_played_at=timezone.now())
    return deal


def make_coming_deals(seconds: float) -> bool:
    """Make tomorrow's deals, the soonest first, for about this long. False once none is missing."""
    deadline = time.monotonic() + seconds
    for season, day in _missing_deals():
        if time.monotonic() > deadline:
            return True
        assert season.series
        deals.make_deal_now(season.series, day)
    return False


def _missing_deals() -> list[tuple[Season, date]]:
    now = timezone.now()
    played = Season.objects.filter(finished_at=None, last_played_at__gte=now - PLAYED_WITHIN)
    coming = Deal.objects.filter(series__season__in=played, date__gte=now.date() - DAY)
    made = set(coming.values_list("series", "date"))
    missing = [
        (season, day)
        for season in played.select_related("series")
        for day in (season.today, season.today + DAY)
        if season.counts(day) and (season.series_id, day) not in made
    ]
    return sorted(missing, key=lambda each: each[0].settles_at(each[1]))
