"""A season's deal at the table, and its winning line."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from acesup_site.common.players import player_of, viewer_of
from games.views.replays import solution_of_deal
from games.views.table import table_of_deal
from leaderboards.seasons.deals import open_deal
from leaderboards.seasons.services import load_season


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season = load_season(id, viewer_of(request))
    deal = open_deal(season, day, player_of(request))
    if deal.is_public:
        return redirect("today" if deal.is_open else deal.url)
    start_url = reverse("api-season-games", args=[season.pk, deal.date])
    return table_of_deal(request, deal, start_url, {"season": season})


@require_safe
def solution(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season = load_season(id, viewer_of(request))
    return solution_of_deal(request, open_deal(season, day, player_of(request)))
