"""Ending the games that a day leaves unfinished. Safe to run twice, or twice at once."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from acesup_site.common.batches import let_others_write
from acesup_site.common.players import lock_players
from games.engine import Status
from games.models import Deal, Game, Kind
from games.scorekeeper import scorekeeper
from games.selectors.games import reloaded

_PLAYERS_PER_BATCH = 200


def settle_due_days() -> None:
    due = Deal.objects.filter(settled_at=None, settles_at__lte=timezone.now())
    for deal in due.order_by("settles_at"):
        waiting = _unfinished(deal).values_list("player_id", flat=True)
        # Asked afresh each time: signing in can give a game to another player meanwhile.
        while batch := list(waiting[:_PLAYERS_PER_BATCH]):
            _end_games(deal, batch)
            let_others_write()
        due.filter(pk=deal.pk).update(settled_at=timezone.now())


def end_if_overdue(game: Game) -> Game:
    """The deadline holds even when no worker has come round to settle the day."""
    while not game.is_over and game.counts and game.deal and game.deal.is_settled:
        _end_games(game.deal, [game.player_id])
        game = reloaded(game)
    return game


def stop_games(games: QuerySet[Game], at: datetime) -> int:
    """End the unfinished ones where they stand. One with no move left keeps that status."""
    status = Case(When(status=Status.PLAYING, then=Value(Status.ENDED.value)), default="status")
    return games.filter(finished_at=None).update(status=status, finished_at=at)


def _unfinished(deal: Deal) -> QuerySet[Game]:
    return Game.objects.filter(deal=deal, finished_at=None).exclude(kind=Kind.PRACTICE)


@transaction.atomic
def _end_games(deal: Deal, player_ids: Collection[int]) -> None:
    players = lock_players(player_ids)
    games = _unfinished(deal).filter(player_id__in=player_ids)
    if stop_games(games, deal.settles_at):
        scorekeeper().results_changed(players, [deal])
