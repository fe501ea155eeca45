"""A player's page: what they have achieved, and how their play is coming on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.players.models import Player
from common.players.selectors import viewer_of
from games.advice import MISTAKE_NAMES
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors.deals import today
from games.solver import MistakeKind
from games.views.archive import month_context
from games.wording import percent_text
from leaderboards.awards.selectors import awards_of
from leaderboards.selectors.profiles import (
    flawless_games,
    profile_of,
    recent_first_tries,
    visible_player,
)
from leaderboards.views.charts import accuracy_over_time, histogram_of

_RECENT_GAMES = 30
# Drawing the list is much of the page's cost, so it has only the latest of them.
_GAMES_LISTED = 14
_GAMES_UNFOLDED = 7
# In cards a game. Any less would be written as 0.0.
_LEAST_LOSS_SHOWN = 0.1


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    return _page(request, visible_player(username, viewer_of(request)))


@require_safe
def my_profile(request: HttpRequest) -> HttpResponse:
    return _page(request, viewer_of(request))


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    is_mine = player == viewer_of(request)
    context: dict[str, Any] = {"player": player, "is_mine": is_mine}
    if player:
        record = profile_of(player, open_day := today())
        recent = recent_first_tries(player, record.card, _RECENT_GAMES)
        spread = [record.card.cleared.days_with(score) for score in range(WINNING_SCORE + 1)]
        rows = [(game, is_mine or not game.can_affect_a_ranking) for game in reversed(recent)]
        context |= {
            "profile": record,
            "headlines": [
                (_("Streak"), record.streak),
                (_("Wins in a row"), record.run_of_wins),
                # Translators: The most cards cleared in one day, with its bonus deals.
                (_("Best day’s score"), record.card.score.highest),
            ],
            "awards": awards_of(player, viewer_of(request)),
            "figures": [
                (_("Wins"), record.wins),
                (_("Flawless games"), flawless_games(player)),
                (_("Accuracy"), percent_text(record.accuracy, 1)),
            ],
            "best_moves": sum(game.best_moves for game in recent),
            "latest": rows[:_GAMES_UNFOLDED],
            "earlier": rows[_GAMES_UNFOLDED:_GAMES_LISTED],
            "histogram": histogram_of(spread, recent[-1].cleared if recent else None),
            "accuracy_chart": accuracy_over_time(record.card.accuracy),
            "costliest": _costliest_mistake(recent),
        }
        if is_mine:
            # A new month's calendar would be empty, so the last one played in is shown.
            last_played = record.card.cleared.last_day if record.played else open_day
            context |= month_context(player, last_played.replace(day=1), open_day)
    response = render(request, "leaderboards/profile.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def _costliest_mistake(games: Sequence[Game]) -> dict[str, object] | None:
    """Find the kind of mistake that cost the measured games most, if it cost enough to show."""
    # A game that the deadline ended lost many cards, and no puzzle would have saved them.
    played_out = [game for game in games if not game.timed_out]
    measured = [game.skill_losses for game in played_out if game.skill_losses is not None]
    losses: dict[str, float] = defaultdict(float)
    for game_losses in measured:
        for kind, cards in game_losses.items():
            losses[kind] += cards / len(measured)
    if max(losses.values(), default=0) < _LEAST_LOSS_SHOWN:
        return None
    kind = max(losses, key=losses.__getitem__)
    return {"kind": kind, "name": MISTAKE_NAMES[MistakeKind(kind)], "cards_a_game": losses[kind]}
