"""Ending the games that a day leaves unfinished. It is safe to run twice, or twice at once."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from common.batches import let_others_write
from common.jobs.jobs import UNTIL_DONE, Job
from common.players.selectors import lock_players
from games.engine import Status
from games.models import Deal, Game, Kind
from games.scorekeeper import scorekeeper
from games.selectors.games import reloaded

_PLAYERS_PER_BATCH = 200


def end_if_overdue(game: Game) -> Game:
    """End a game whose day has settled, so that the deadline holds even with no worker."""
    while not game.is_over and game.counts and game.deal and game.deal.is_settled:
        _end_games(game.deal, [game.player_id])
        game = reloaded(game)
    return game


def stop_games(games: QuerySet[Game], at: datetime) -> int:
    """End those of the games that are unfinished, where they stand. Returns how many there were.

    A game with no move left keeps that status, and the others become `ended`.
    """
    status = Case(When(status=Status.PLAYING, then=Value(Status.ENDED.value)), default="status")
    return games.filter(finished_at=None).update(status=status, finished_at=at)


def _days_to_settle() -> QuerySet[Deal]:
    return Deal.objects.filter(settled_at=None, settles_at__lte=timezone.now()).order_by(
        "settles_at"
    )


def _settle_batch(deal: Deal) -> None:
    """End one batch of a day's unfinished games, and mark the day as settled if none is left."""
    if batch := list(_unfinished(deal).values_list("player_id", flat=True)[:_PLAYERS_PER_BATCH]):
        _end_games(deal, batch)
        let_others_write()
    # Asked afresh: signing in can have given a game of the batch to another player.
    if not _unfinished(deal).exists():
        Deal.objects.filter(pk=deal.pk, settled_at=None).update(settled_at=timezone.now())


settle_days = Job("settling days", _days_to_settle, _settle_batch, UNTIL_DONE, interval=60)


def settle_due_days() -> None:
    """Settle every day that is due, in as many batches as it takes."""
    while settle_days():
        pass


def _unfinished(deal: Deal) -> QuerySet[Game]:
    return Game.objects.filter(deal=deal, finished_at=None).exclude(kind=Kind.PRACTICE)


@transaction.atomic
def _end_games(deal: Deal, player_ids: Collection[int]) -> None:
    players = lock_players(player_ids)
    games = _unfinished(deal).filter(player_id__in=player_ids)
    if stop_games(games, deal.settles_at):
        scorekeeper().results_changed(players, [deal])
