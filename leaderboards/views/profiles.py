from collections import defaultdict
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.common.players import Player, viewer_of
from games.advice import MISTAKE_NAMES
from games.models import Game
from games.solver import MistakeKind
from leaderboards.selectors.profiles import profile_of, recent_first_tries, visible_player
from leaderboards.views.charts import scores_against_par, skill_over_time

_GAMES_SHOWN = 30


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _page(request, visible_player(username, viewer_of(request)))


@require_safe
def my_profile(request: HttpRequest) -> HttpResponse:
    return _page(request, viewer_of(request))


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    record = profile_of(player) if player else None
    recent = recent_first_tries(player, record.card, _GAMES_SHOWN) if player and record else []
    context = {
        "profile": record,
        "is_mine": player == viewer_of(request),
        "recent": recent,
        "chart": scores_against_par(recent),
        "skill_chart": skill_over_time(record.card.skill) if record else None,
        "costliest": _costliest_mistake(recent),
    }
    return render(request, "leaderboards/profile.html", context)


def _costliest_mistake(games: Sequence[Game]) -> dict[str, object] | None:
    losses: dict[str, float] = defaultdict(float)
    for game in games:
        for kind, cards in (game.skill_losses or {}).items():
            losses[kind] += cards
    if not losses:
        return None
    kind = max(losses, key=losses.__getitem__)
    return {"name": MISTAKE_NAMES[MistakeKind(kind)], "cards": losses[kind]}
