"""Players' games on the site's own deals, as the boards count them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from common.players.models import Player
from common.queries import prepared
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind, Series
from leaderboards.measures import Board, BonusResult, History, Result
from leaderboards.models import PlayerScorecard
from leaderboards.scorecards import DailyValues, Scorecard

ResultsByDay = dict[date, list[Result]]


def results_of(
    player_ids: Collection[int], days: Collection[date] | None
) -> dict[int, ResultsByDay]:
    """Return each player's results on `days`, or on every day if that is None.

    A day's bonus games are part of its first try's result, as far as each was opened by a win.
    """
    results: dict[int, ResultsByDay] = {player_id: {} for player_id in player_ids}
    rows = _finished_games(list(player_ids), None if days is None else list(days))
    bonus_games = {row[:3]: BonusResult(*row[4:6]) for row in rows if row[2] != Series.SITE}
    for player_id, day, series_id, kind, cleared, finished_at, game_id, skill in rows:
        if series_id != Series.SITE:
            continue
        bonuses: list[BonusResult] = []
        for each in Series.BONUS if kind == Kind.FIRST and cleared == WINNING_SCORE else ():
            if bonus := bonus_games.get((player_id, day, each)):
                bonuses.append(bonus)
            if not bonus or bonus.cleared < WINNING_SCORE:
                break
        result = Result(day, kind == Kind.FIRST, cleared, finished_at, game_id, skill, (*bonuses,))
        results[player_id].setdefault(day, []).append(result)
    return results


def scorecards_of(player_ids: Collection[int]) -> dict[int, Scorecard]:
    """Return each player's scorecard, which is empty until they finish a first try."""
    cards = dict.fromkeys(player_ids, Scorecard())
    for pk, cleared_from, cleared, bonus, skill_from, *measured in _scorecards(list(player_ids)):
        skill, accuracy = (DailyValues(skill_from, marks) for marks in measured)
        bonuses = DailyValues.read(cleared_from, bonus)
        cards[pk] = Scorecard(DailyValues(cleared_from, cleared), skill, accuracy, bonuses)
    return cards


def scorecard_of(player: Player) -> Scorecard:
    return scorecards_of([player.pk])[player.pk]


def histories_of(
    cards: Mapping[int, Scorecard],
    boards: Iterable[Board],
    known: Mapping[int, ResultsByDay],
) -> dict[int, History]:
    """Return each player's history: the `known` results, and those that decide these boards."""
    periods = {board.period for board in boards}
    missing = {}
    for player_id, card in cards.items():
        deciding = {day for each in periods for day in card.cleared.during(each).deciding_days()}
        if days := deciding - known[player_id].keys():
            missing[player_id] = days
    fetched = results_of(missing, set().union(*missing.values())) if missing else {}
    return {
        player_id: History(card, fetched.get(player_id, {}) | known[player_id])
        for player_id, card in cards.items()
    }


@prepared
def _finished_games(player_ids: list[int], days: list[date] | None) -> QuerySet[Game, Any]:
    games = Game.objects.filter(
        player__pk__in=player_ids,
        kind__in=[Kind.FIRST, Kind.RETRY],
        finished_at__isnull=False,
        voided=False,
    )
    if days is None:
        games = games.filter(deal__series__in=Series.ON_BOARDS)
    else:
        # The subquery lets an index find each game by player and deal, whatever their history.
        deals = Deal.objects.filter(series__in=Series.ON_BOARDS, date__in=days)
        games = games.filter(deal__in=deals)
    return games.values_list(
        "player_id", "deal__date", "deal__series", "kind", "cleared", "finished_at", "id", "skill"
    )


@prepared
def _scorecards(player_ids: list[int]) -> QuerySet[PlayerScorecard, Any]:
    cards = PlayerScorecard.objects.filter(player__pk__in=player_ids)
    return cards.values_list("pk", *PlayerScorecard.COLUMNS)
