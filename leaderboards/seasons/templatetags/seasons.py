"""How pages of the game and of a league lead to seasons, which their views know nothing of."""

from typing import Any

from django import template

from acesup_site.common.players import Player
from games.models import Game, Kind
from games.selectors.jobs import skill_has_failed
from leaderboards.models import League
from leaderboards.scorecards import WORST_SKILL
from leaderboards.seasons.chat import total_in_words
from leaderboards.seasons.models import Measure, Season, Webhook
from leaderboards.seasons.selectors import (
    awaiting_admission,
    champions_of,
    may_play,
    places_of,
    seasons_of,
)
from leaderboards.seasons.services import load_latest_season
from leaderboards.selectors.leagues import owner_id
from leaderboards.templatetags.figures import skill

register = template.Library()

# Standings are worked out for each, so a player in dozens of leagues is shown a few.
_MOST_PLACES = 5
# Past this many player-days that takes over a quarter of a second, so the result only links to it.
_MOST_CELLS = 20_000


@register.simple_tag
def seasons_to_play(viewer: Player) -> list[Season]:
    """Sealed seasons whose deal of today the viewer has still to finish."""
    if not viewer.is_authenticated or viewer.is_guest:
        return []
    running = seasons_of(viewer).filter(finished_at=None, series__players=viewer)
    return [season for season in running if _has_deal_to_play(season, viewer)]


@register.simple_tag
def sealed_season(game: Game, viewer: Player) -> Season | None:
    if game.deal is None or game.deal.is_public or not viewer.is_authenticated:
        return None
    return seasons_of(viewer).filter(series=game.deal.series_id).first()


@register.simple_tag
def season_places(game: Game) -> list[dict[str, Any]]:
    """The player's place in each season that this first try counts for."""
    if (
        game.deal is None
        or game.kind != Kind.FIRST
        or not game.player.is_listed
        or game.player.is_bot
    ):
        return []
    day = game.deal.date
    found: list[dict[str, Any]] = []
    seasons = seasons_of(game.player).filter(first_day__lte=day, last_day__gte=day)
    seasons = seasons.filter(series=None if game.deal.is_public else game.deal.series_id)
    for season in [each for each in seasons if each.counts(day)][:_MOST_PLACES]:
        if season.entrants.count() * len(season.days_so_far) > _MOST_CELLS:
            found.append({"season": season})
        elif season.measure == Measure.SKILL and game.skill is None and not skill_has_failed(game):
            found.append({"season": season, "is_pending": True})
        else:
            places = places_of(season, game.player)
            mine = [each.standing for each in places if each.entrant.player_id == game.player_id]
            found += [
                {"season": season, "standing": each, "cell": each.cells.get(day), "of": len(places)}
                for each in mine
            ]
    return found


@register.inclusion_tag("seasons/in_league.html")
def league_season(league: League, viewer: Player) -> dict[str, Any]:
    season = load_latest_season(league)
    is_owner = owner_id(league) == viewer.pk
    context: dict[str, Any] = {
        "league": league,
        "season": season,
        "champions": champions_of(season, viewer) if season else [],
        "is_owner": is_owner,
        "dead_webhook": is_owner and Webhook.objects.filter(league=league, is_off=True).first(),
    }
    if season and season.sealed and not season.finished_at:
        waiting = awaiting_admission(season)
        context |= {
            "has_deal_to_play": _has_deal_to_play(season, viewer),
            "is_waiting": waiting.filter(player=viewer).exists(),
            "waiting": is_owner and waiting.count(),
        }
    return context


def _has_deal_to_play(season: Season, viewer: Player) -> bool:
    todays = season.played_series.deals.filter(date=season.today)
    played = viewer.games.filter(deal__in=todays, kind=Kind.FIRST, finished_at__isnull=False)
    return season.counts(season.today) and may_play(season, viewer) and not played.exists()


@register.filter
def counted_skill(cards: float | None) -> str:
    """As it goes into the mean, and short, so that more days fit. The day's page has it whole."""
    return skill(None if cards is None else max(cards, WORST_SKILL), decimals=1)


register.filter("total", lambda total, season: total_in_words(season, total))
