from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.common.players import Player, viewer_of
from leaderboards.selectors.profiles import profile_of, recent_first_tries, visible_player
from leaderboards.views.charts import scores_against_par

_GAMES_SHOWN = 30


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _page(request, visible_player(username, viewer_of(request)))


@require_safe
def my_profile(request: HttpRequest) -> HttpResponse:
    return _page(request, viewer_of(request))


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    record = profile_of(player) if player else None
    recent = recent_first_tries(player, _GAMES_SHOWN) if player else []
    context = {
        "profile": record,
        "is_mine": player == viewer_of(request),
        "recent": recent,
        "chart": scores_against_par(recent),
    }
    return render(request, "leaderboards/profile.html", context)
