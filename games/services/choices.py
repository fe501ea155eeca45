"""Counting, once a day has settled, which way its first tries went in each round."""

from collections import Counter

from django.db import transaction

from acesup_site.common.counters import add_counts
from games.models import Deal, RoundChoice
from games.selectors.choices import counted_games, rounds_played

_GAMES_PER_BATCH = 1000


def count_next_batch() -> bool:
    """Count some games of a settled day. False if every settled day is counted."""
    uncounted = Deal.objects.filter(settled_at__isnull=False, choices_counted=False)
    if not (deal := uncounted.order_by("date").first()):
        return False
    games = counted_games(deal)
    if deal.last_game_counted:
        games = games.filter(id__gt=deal.last_game_counted)
    batch = list(games.order_by("id")[:_GAMES_PER_BATCH])
    counts = Counter((deal.pk, *played) for game in batch for played in rounds_played(game))
    with transaction.atomic():
        # The bookmark moves with the counts, and only if no other worker has moved it.
        if uncounted.filter(pk=deal.pk, last_game_counted=deal.last_game_counted).update(
            last_game_counted=batch[-1].id if batch else None,
            choices_counted=len(batch) < _GAMES_PER_BATCH,
        ):
            add_counts(RoundChoice, ("deal_id", "before", "after"), "players", counts)
    return True
