"""Players' games on the site's own deals, as the boards count them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from acesup_site.common.players import Player
from games.models import Deal, Game, Kind, Series
from leaderboards.measures import Board, History, Result
from leaderboards.models import PlayerScorecard
from leaderboards.scorecards import DailyValues, Scorecard

ResultsByDay = dict[date, list[Result]]


def results_of(
    player_ids: Collection[int], days: Collection[date] | None
) -> dict[int, ResultsByDay]:
    """The results of `days`, or of every day if it is None."""
    games = Game.objects.filter(
        player_id__in=player_ids,
        kind__in=[Kind.FIRST, Kind.RETRY],
        finished_at__isnull=False,
        voided=False,
    )
    if days is None:
        games = games.filter(deal__series=Series.SITE)
    else:
        # By id, so that each game is found by player and deal, and no history is walked.
        games = games.filter(deal__in=Deal.objects.filter(series=Series.SITE, date__in=days))
    results: dict[int, ResultsByDay] = {player_id: {} for player_id in player_ids}
    rows = games.values_list(
        "player_id", "deal__date", "kind", "cleared", "finished_at", "id", "skill"
    )
    for player_id, day, kind, cleared, finished_at, game_id, skill in rows:
        assert day and finished_at
        result = Result(day, kind == Kind.FIRST, cleared, finished_at, game_id, skill)
        results[player_id].setdefault(day, []).append(result)
    return results


def scorecards_of(player_ids: Collection[int]) -> dict[int, Scorecard]:
    """Empty for a player who has finished no first try."""
    cards = dict.fromkeys(player_ids, Scorecard())
    rows = PlayerScorecard.objects.filter(pk__in=player_ids)
    for pk, *columns in rows.values_list("pk", *PlayerScorecard.COLUMNS):
        cards[pk] = Scorecard(DailyValues(*columns[:2]), DailyValues(*columns[2:]))
    return cards


def scorecard_of(player: Player) -> Scorecard:
    return scorecards_of([player.pk])[player.pk]


def histories_of(
    cards: Mapping[int, Scorecard],
    boards: Iterable[Board],
    known: Mapping[int, ResultsByDay],
) -> dict[int, History]:
    """Adds to the `known` results those that the boards still need."""
    periods = {board.period for board in boards}
    missing = {}
    for player_id, card in cards.items():
        deciding = {day for each in periods for day in card.cleared.during(each).deciding_days()}
        if days := deciding - known[player_id].keys():
            missing[player_id] = days
    found = results_of(missing, set().union(*missing.values())) if missing else {}
    return {
        player_id: History(card, found.get(player_id, {}) | known[player_id])
        for player_id, card in cards.items()
    }
