"""Checks the derived data against its source, and mends it. Safe while people play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Count, F, Value
from django.db.models.functions import Mod

from acesup_site.common.batches import let_others_write, read_in_batches
from acesup_site.common.counters import add_counts
from acesup_site.common.players import Player, lock_players
from games.engine import WINNING_SCORE
from leaderboards.measures import BEST, BOTS, FIRST, SKILL, Board, Result, Standing
from leaderboards.models import Entry, Tally
from leaderboards.periods import SPANS, Period, period_of
from leaderboards.scorecards import Scorecard, skill_points
from leaderboards.selectors.results import results_of, scorecards_of
from leaderboards.services import standings

_PLAYERS_PER_BATCH = 20


def audit_entries(*, mend: bool) -> Iterator[str]:
    for batch in read_in_batches(get_user_model().objects.all(), _PLAYERS_PER_BATCH):
        # Read without a lock. A game that ends meanwhile looks like a difference, so each one is
        # looked at again with its player locked.
        for player_id in _differences(batch):
            with transaction.atomic():
                locked = lock_players([player_id])
                differences = _differences(locked).get(player_id, [])
                if mend and differences:
                    standings.refresh(locked, None)
            let_others_write()
            yield from differences


def _differences(players: Sequence[Player]) -> dict[int, list[str]]:
    ids = [player.pk for player in players]
    results, cards = results_of(ids, None), scorecards_of(ids)
    stored, expected = standings.stored_standings(ids, None), {}
    found = defaultdict(list)
    for player in players:
        tries = [result for of_day in results[player.pk].values() for result in of_day]
        if not _is_scorecard_of(cards[player.pk], tries):
            found[player.pk].append(f"player {player.pk}: the scorecard differs from the games")
        if player.is_listed:
            for board, standing in _expected_standings(tries, is_bot=player.is_bot).items():
                expected[player.pk, board] = standing
    for player_id, board in sorted({key for key, _ in stored.items() ^ expected.items()}):
        had, wanted = (each.get((player_id, board), "nothing") for each in (stored, expected))
        found[player_id].append(f"player {player_id} on {board}: stored {had}, should be {wanted}")
    return found


def _is_scorecard_of(card: Scorecard, results: Sequence[Result]) -> bool:
    first_tries = [result for result in results if result.is_first]
    cleared = {result.day: result.cleared for result in first_tries}
    skill = {each.day: skill_points(each.skill) for each in first_tries if each.skill is not None}
    return (dict(card.cleared.items()), dict(card.skill.items())) == (cleared, skill)


def _expected_standings(results: Sequence[Result], *, is_bot: bool) -> dict[str, Standing]:
    """From all of a player's games, with none of the write path's measures or scorecards."""
    first_tries, all_tries = defaultdict(list), defaultdict(list)
    for result in results:
        all_tries[period_of("day", result.day)].append(result)
        for span in SPANS if result.is_first else ():
            first_tries[period_of(span, result.day)].append(result)
    expected = {
        Board(period, BOTS if is_bot else FIRST).key: _total(period, tries)
        for period, tries in first_tries.items()
    }
    for period, tries in () if is_bot else all_tries.items():
        best = min(tries, key=lambda result: (-result.cleared, result.finished_at))
        expected[Board(period, BEST).key] = _total(period, [best])
    for period, tries in () if is_bot else first_tries.items():
        points = {each.day: skill_points(each.skill) for each in tries if each.skill is not None}
        if period.span != "day" and len(points) >= SKILL.LEAST_DAYS[period.span]:
            mean = round(sum(points.values()) / len(points))
            reached_at = datetime.combine(max(points), time(), UTC)
            expected[Board(period, SKILL).key] = Standing(mean, reached_at, len(points), 0, None)
    return expected


def _total(period: Period, results: Sequence[Result]) -> Standing:
    scoring = [result.finished_at for result in results if result.cleared]
    return Standing(
        score=sum(result.cleared for result in results),
        reached_at=max(scoring) if scoring else min(result.finished_at for result in results),
        days=len(results),
        wins=sum(result.cleared == WINNING_SCORE for result in results),
        game_id=results[0].game_id if period.span == "day" else None,
    )


def audit_tallies(*, mend: bool) -> Iterator[str]:
    boards = Entry.objects.values_list("board").union(Tally.objects.values_list("board"))
    for (board,) in sorted(boards):
        if missing := _missing_from_tallies(board):
            if mend:
                add_counts(Tally, standings.TALLY_KEY, "players", missing)
                let_others_write()
            yield f"board {board}: {len(missing)} counts differ from its entries"


def _missing_from_tallies(board: str) -> dict[tuple[str, int, int, int], int]:
    entries = (
        Entry.objects.filter(board=board)
        .annotate(band=Value(None, Tally._meta.get_field("band")), bucket=-F("minus_score"))
        .annotate(shard=Mod("player_id", Tally.SHARDS))
        .values_list("band", "bucket", "shard")
        .annotate(players=Count("pk"))
    )
    tallies = Tally.objects.filter(board=board).values_list("band", "bucket", "shard", "players")
    missing: Counter[tuple[str, int, int, int]] = Counter()
    # One statement reads both at the same instant, so a game that finishes meanwhile is no error.
    for band, bucket, shard, players in tallies.union(entries, all=True):
        if band is None:
            missing.update(dict.fromkeys(standings.tally_keys(board, int(shard), bucket), players))
        else:
            missing[board, band, bucket, int(shard)] -= players
    return {key: amount for key, amount in missing.items() if amount}
