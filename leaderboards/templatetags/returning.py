"""What the table tells a player who has been here before. Its view knows nothing of the boards."""

from typing import Any

from django import template

from acesup_site.common.players import Player
from games.days import DAY
from games.models import Deal, Game
from games.selectors.deals import opened_deals
from games.selectors.games import finished_first_try
from games.selectors.visibility import may_see_solution
from leaderboards.measures import day_board
from leaderboards.selectors.entries import score_counts
from leaderboards.selectors.leagues import league_mates_on
from leaderboards.selectors.profiles import profile_of

register = template.Library()

_MOST_NAMED = 3


@register.inclusion_tag("leaderboards/welcome.html")
def welcome_back(viewer: Player, deal: Deal, is_newcomer: bool) -> dict[str, Any]:
    if not viewer.is_authenticated:
        return {}
    yesterday = opened_deals().filter(date=deal.date - DAY).first()
    game = finished_first_try(viewer, yesterday) if yesterday else None
    mates = league_mates_on(day_board(deal.date, is_first=True, is_bot=False), viewer)
    names = list(mates.values_list("player__username", flat=True)[: _MOST_NAMED + 1])
    return {
        "viewer": viewer,
        "is_newcomer": is_newcomer,
        "streak": profile_of(viewer).streak,
        "yesterday": _result(game, viewer) if game and not game.voided else None,
        "mates": names[:_MOST_NAMED],
        "more_mates": mates.count() - _MOST_NAMED if len(names) > _MOST_NAMED else 0,
    }


def _result(game: Game, viewer: Player) -> dict[str, Any]:
    assert game.deal
    board = day_board(game.deal.date, is_first=True, is_bot=viewer.is_bot)
    counts = score_counts(board, [game.cleared])
    return {
        "game": game,
        "rank": counts.rank_of(game.cleared),
        "players": counts.players + (not viewer.is_listed),
        "is_final": may_see_solution(game.deal, viewer),
    }
