"""Starts runs, and stores their rounds."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from common.errors import Forbidden
from common.players.models import Player
from common.players.selectors import lock_players
from games.arena import models, tables
from games.arena.models import BotVersion, Run, RunLog, RunStatus
from games.arena.selectors import RunState, state_of
from games.arena.visibility import own_run
from games.engine import LAST_ROUND, RULE_SETS, Log, Position, write
from games.engine.notation import Written
from games.refusals import Refusal


def start_run(player: Player, *, version: str, rules: str, id: UUID | None = None) -> RunState:
    """Deal a new run. If the bot has used this `id` before, return that run as it stands."""
    decks = tables.shuffled_decks(models.TABLES)
    openings = [Position.opening(deck, RULE_SETS[rules]) for deck in decks]
    log = RunLog(
        decks=tables.pack_decks(decks),
        moves="\n" * (len(decks) - 1),
        piles=tables.pack_piles(openings),
    )
    with transaction.atomic():
        if not lock_players([player.pk]):
            raise Forbidden("This account has been deleted.")
        if id and Run.objects.filter(pk=id).exists():
            return state_of(own_run(id, player))
        entry, _ = BotVersion.objects.update_or_create(
            player=player, version=version, rules=rules, defaults={"entered_at": timezone.now()}
        )
        log.run = Run.objects.create(id=id or uuid4(), entry=entry)
        log.save(force_insert=True)
        _drop_oldest_entries(player)
    return RunState(log.run, 0, openings)


def save_round(run: Run, number: int, written: Sequence[Written]) -> RunState:
    """Play a round at every table, store it, and return the run after the next deal.

    The moves are judged without a lock, and stored only if the run is still at this round.
    """
    logs = tables.read_round(written)
    state = state_of(run)
    run = state.run
    if number < run.round:
        return _repeat_round(state, number, logs)
    if state.positions is None:
        raise Refusal("round_conflict", "This run was abandoned, and counts as it stood.")
    if number > run.round:
        raise Refusal("round_conflict", f"This run is at round {run.round}: send that first.")
    positions, deals = tables.play_round(state.positions, logs), number < LAST_ROUND
    moves = tables.with_round(run.log.moves, logs, deals=deals)
    piles = tables.pack_piles(positions)
    run.round, run.status = number + 1, RunStatus.PLAYING if deals else RunStatus.SCORING
    with transaction.atomic():
        waiting = Run.objects.filter(pk=run.pk, status=RunStatus.PLAYING, round=number)
        if waiting.update(round=run.round, status=run.status, played_at=timezone.now()):
            RunLog.objects.filter(pk=run.pk).update(moves=moves, piles=piles)
            return RunState(run, run.round, positions if deals else None)
    return save_round(run, number, written)


def _repeat_round(state: RunState, number: int, logs: Sequence[Log]) -> RunState:
    """Answer a round that is already stored as it was answered the first time."""
    run = state.run
    if not hasattr(run, "log"):
        raise Refusal("round_conflict", "This run is over, and its moves are no longer kept.")
    if list(map(write, logs)) != tables.stored_round(run.log.moves, number):
        detail = f"Round {number} is stored with other moves, and cannot be changed."
        raise Refusal("round_conflict", detail)
    if state.positions is None or number + 1 == run.round:
        return state
    rules = RULE_SETS[run.entry.rules]
    positions = tables.positions_at(run.log.decks, run.log.moves, number + 1, rules)
    return RunState(run, number + 1, positions)


def _drop_oldest_entries(player: Player) -> None:
    """Delete a bot's entries beyond the number that is kept, the least recently entered first.

    Results play no part, so a bot cannot use this to get rid of a bad run and keep its good ones.
    """
    entries = BotVersion.objects.filter(player=player).order_by("-entered_at", "-pk")
    oldest = entries.values_list("pk", flat=True)[models.MOST_ENTRIES_PER_BOT :]
    BotVersion.objects.filter(pk__in=list(oldest)).delete()
