"""A season's deal at the table, and its winning line."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.players.selectors import player_of, viewer_of
from games.services.deals import read_day
from games.views.replays import solution_of_deal
from games.views.table import table_of_deal
from leaderboards.seasons.services.deals import open_deal
from leaderboards.seasons.services.finishing import load_season


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season = load_season(id, viewer_of(request))
    asked = read_day(day)
    # Links in chats and on closed tables can be followed early, or on a day with no deal. The
    # season's page then says when the next deal is.
    is_early = asked is not None and asked > season.today and season.counts(asked)
    if is_early or (asked is None and not season.counts(season.today)):
        return redirect("season", season.pk)
    deal = open_deal(season, day, player_of(request))
    if deal.is_daily:
        return redirect("today" if deal.is_open else deal.url)
    start_url = reverse("api-season-games", args=[season.pk, deal.date])
    return table_of_deal(request, deal, start_url, {"series_name": season.name})


@require_safe
def solution(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season = load_season(id, viewer_of(request))
    return solution_of_deal(request, open_deal(season, day, player_of(request)))
