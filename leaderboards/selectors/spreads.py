from collections.abc import Iterable

from django.db.models import Count, QuerySet, Sum

from leaderboards.models import Entry, League, Tally
from leaderboards.ranking import BAND, Board, Spread


def entries_of(board: Board, league: League | None) -> QuerySet[Entry]:
    entries = Entry.objects.filter(board=board.key)
    return entries.filter(player__in=league.memberships.values("player")) if league else entries


def spread_of(board: Board, scores: Iterable[int], league: League | None = None) -> Spread:
    """Enough counts to rank `scores`, in one query whose cost does not grow with the players."""
    if league:
        counted = entries_of(board, league).values_list("minus_cleared").annotate(Count("pk"))
        return Spread.of({-minus_cleared: players for minus_cleared, players in counted})
    bands = {Tally.OF_BANDS, 0, *(score // BAND for score in scores)}
    tallies = Tally.objects.filter(board=board.key, band__in=bands)
    by_score: dict[int, int] = {}
    by_band: dict[int, int] = {}
    for band, bucket, players in tallies.values_list("band", "bucket").annotate(Sum("players")):
        (by_band if band == Tally.OF_BANDS else by_score)[bucket] = players
    return Spread(by_score, by_band)
