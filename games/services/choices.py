"""Counting, once a day has settled, which way its first tries went in each round."""

from collections import Counter

from django.db import transaction
from django.db.models import QuerySet

from common.counters import add_counts
from common.jobs.jobs import Job
from games.models import Deal, RoundChoice
from games.selectors.choices import counted_games, rounds_played

_GAMES_PER_BATCH = 1000


def _uncounted_days() -> QuerySet[Deal]:
    return Deal.objects.filter(settled_at__isnull=False, choices_counted=False).order_by("date")


def _count_next_batch(deal: Deal) -> None:
    games = counted_games(deal)
    if deal.last_game_counted:
        games = games.filter(id__gt=deal.last_game_counted)
    batch = list(games.order_by("id")[:_GAMES_PER_BATCH])
    counts = Counter((deal.pk, *played) for game in batch for played in rounds_played(game))
    with transaction.atomic():
        # The counts are added only if no other worker has counted this batch meanwhile.
        if (
            _uncounted_days()
            .filter(pk=deal.pk, last_game_counted=deal.last_game_counted)
            .update(
                last_game_counted=batch[-1].id if batch else None,
                choices_counted=len(batch) < _GAMES_PER_BATCH,
            )
        ):
            add_counts(RoundChoice, ("deal_id", "before", "after"), "players", counts)


count_choices = Job(
    "counting choices", _uncounted_days, _count_next_batch, interval=60, queue="analysis"
)
