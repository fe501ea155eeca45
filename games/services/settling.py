"""Ending the games that a day leaves unfinished. Safe to run twice, or twice at once."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from acesup_site.common.players import lock_players
from games import days
from games.engine import Status
from games.models import Deal, Game, Kind
from games.scorekeeper import scorekeeper
from games.selectors.games import own_game

_PLAYERS_PER_BATCH = 200


def settle_due_days() -> None:
    due = Deal.objects.filter(settled_at=None, date__lt=days.first_unsettled_day())
    for deal in due.order_by("date"):
        waiting = _unfinished(deal).order_by("player_id").values_list("player_id", flat=True)
        last = 0
        while batch := list(waiting.filter(player_id__gt=last)[:_PLAYERS_PER_BATCH]):
            _end_games(deal, batch)
            last = batch[-1]
        due.filter(pk=deal.pk).update(settled_at=timezone.now())


def end_if_overdue(game: Game) -> Game:
    """The deadline holds even when no worker has come round to settle the day."""
    if game.is_over or not game.counts or game.deal is None or not game.deal.is_settled:
        return game
    _end_games(game.deal, [game.player_id])
    return own_game(game.id, game.player)


def _unfinished(deal: Deal) -> QuerySet[Game]:
    return Game.objects.filter(deal=deal, finished_at=None).exclude(kind=Kind.PRACTICE)


@transaction.atomic
def _end_games(deal: Deal, player_ids: Collection[int]) -> None:
    players = lock_players(player_ids)
    games = _unfinished(deal).filter(player_id__in=player_ids)
    if games.update(status=Status.ENDED.value, finished_at=deal.settles_at):
        scorekeeper().results_changed(players, deal.date)
