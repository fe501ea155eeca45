"""A player's page: what they have achieved, and how their play is coming on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.players import Player, viewer_of
from games.advice import MISTAKE_NAMES
from games.engine import WINNING_SCORE
from games.models import Game
from games.solver import MistakeKind
from leaderboards.selectors.profiles import (
    flawless_games,
    profile_of,
    recent_first_tries,
    visible_player,
)
from leaderboards.views.charts import accuracy_over_time, histogram_of

_GAMES_SHOWN = 30


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _page(request, visible_player(username, viewer_of(request)))


@require_safe
def my_profile(request: HttpRequest) -> HttpResponse:
    return _page(request, viewer_of(request))


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    context: dict[str, Any] = {"is_mine": player == viewer_of(request)}
    if player:
        record = profile_of(player)
        recent = recent_first_tries(player, record.card, _GAMES_SHOWN)
        spread = [record.card.cleared.days_with(score) for score in range(WINNING_SCORE + 1)]
        context |= {
            "profile": record,
            "figures": [
                (_("Played"), record.played),
                (_("Wins"), record.wins),
                (_("Flawless"), flawless_games(player)),
                (_("Streak"), record.streak),
                (_("Best streak"), record.best_streak),
            ],
            "recent": recent,
            "histogram": histogram_of(spread, recent[-1].cleared if recent else None),
            "accuracy_chart": accuracy_over_time(record.card.skill),
            "costliest": _costliest_mistake(recent),
        }
    response = render(request, "leaderboards/profile.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def _costliest_mistake(games: Sequence[Game]) -> dict[str, object] | None:
    losses: dict[str, float] = defaultdict(float)
    for game in games:
        for kind, cards in (game.skill_losses or {}).items():
            losses[kind] += cards
    if not losses:
        return None
    kind = max(losses, key=losses.__getitem__)
    return {"name": MISTAKE_NAMES[MistakeKind(kind)], "cards": losses[kind]}
