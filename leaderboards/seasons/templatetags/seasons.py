"""How pages of the game and of a league lead to seasons, which their views know nothing of."""

from typing import Any

from django import template

from acesup_site.common.players import Player
from games.models import Game, Kind
from leaderboards.models import League
from leaderboards.seasons.chat import total_in_words
from leaderboards.seasons.models import Season, Webhook
from leaderboards.seasons.selectors import champions_of, may_play, places_of, seasons_of
from leaderboards.seasons.services import load_seasons
from leaderboards.selectors.leagues import owner_id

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
    played = viewer.games.filter(kind=Kind.FIRST, finished_at__isnull=False)
    return [
        season
        for season in running
        if season.counts(season.today)
        and may_play(season, viewer)
        and not played.filter(
            deal__in=season.played_series.deals.filter(date=season.today)
        ).exists()
    ]


@register.simple_tag
def season_places(game: Game) -> list[dict[str, Any]]:
    """The player's place in each season that this first try counts for."""
    if game.deal is None or game.kind != Kind.FIRST or game.player.is_guest:
        return []
    day = game.deal.date
    found: list[dict[str, Any]] = []
    seasons = seasons_of(game.player).filter(first_day__lte=day, last_day__gte=day)
    seasons = seasons.filter(series=None if game.deal.is_public else game.deal.series_id)
    for season in [each for each in seasons if each.counts(day)][:_MOST_PLACES]:
        if season.entrants.count() * len(season.days_so_far) > _MOST_CELLS:
            found.append({"season": season})
            continue
        places = places_of(season, game.player)
        mine = [each.standing for each in places if each.entrant.player_id == game.player_id]
        found += [{"season": season, "standing": each, "of": len(places)} for each in mine]
    return found


@register.inclusion_tag("seasons/in_league.html")
def league_season(league: League, viewer: Player) -> dict[str, Any]:
    season = next(iter(load_seasons(league.seasons.order_by("-created_at")[:1])), None)
    is_owner = owner_id(league) == viewer.pk
    return {
        "league": league,
        "season": season,
        "champions": champions_of(season, viewer) if season else [],
        "is_owner": is_owner,
        "dead_webhook": is_owner and Webhook.objects.filter(league=league, is_off=True).first(),
    }


register.filter("total", lambda total, season: total_in_words(season, total))
