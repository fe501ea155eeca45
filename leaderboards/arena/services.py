"""Starting runs, playing their rounds, and letting go of old ones."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from acesup_site.common.batches import delete_in_batches
from acesup_site.common.errors import Forbidden
from acesup_site.common.players import Player, lock_players
from games.engine import LAST_ROUND, RULE_SETS, Log, Position, write
from games.engine.notation import Written
from games.refusals import Refusal
from leaderboards.arena import models, tables
from leaderboards.arena.models import Entry, Run, RunLog, RunStatus
from leaderboards.arena.selectors import RunState, own_run, state_of


class RoundConflict(Refusal):
    def __init__(self, detail: str) -> None:
        super().__init__("round_conflict", detail)

    @property
    def status(self) -> int:
        return 409


def start_run(player: Player, *, version: str, rules: str, id: UUID | None = None) -> RunState:
    """With an `id` that the bot has used before, this is that run as it stands."""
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
        entry, _ = Entry.objects.update_or_create(
            player=player, version=version, rules=rules, defaults={"entered_at": timezone.now()}
        )
        log.run = Run.objects.create(id=id or uuid4(), entry=entry)
        log.save(force_insert=True)
        _drop_oldest_entries(player)
    return RunState(log.run, 0, openings)


def save_round(run: Run, number: int, written: Sequence[Written]) -> RunState:
    """Judged without a lock, and stored only if the run is still at this round."""
    logs = tables.read_round(written)
    state = state_of(run)
    run = state.run
    if number < run.round:
        return _repeat_round(state, number, logs)
    if state.positions is None:
        raise RoundConflict("This run was abandoned, and counts as it stood.")
    if number > run.round:
        raise RoundConflict(f"This run is at round {run.round}: send that first.")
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
    run = state.run
    if not hasattr(run, "log"):
        raise RoundConflict("This run is over, and its moves are no longer kept.")
    if list(map(write, logs)) != tables.stored_round(run.log.moves, number):
        raise RoundConflict(f"Round {number} is stored with other moves, and cannot be changed.")
    if state.positions is None or number + 1 == run.round:
        return state
    rules = RULE_SETS[run.entry.rules]
    positions = [Position.opening(deck, rules) for deck in tables.unpack_decks(run.log.decks)]
    for earlier in range(number + 1):
        moves = tables.read_round(tables.stored_round(run.log.moves, earlier))
        positions = tables.play_round(positions, moves)
    return RunState(run, number + 1, positions)


def _drop_oldest_entries(player: Player) -> None:
    """By age and never by result, so that it hides nothing that a new label would not."""
    entries = Entry.objects.filter(player=player).order_by("-entered_at", "-pk")
    oldest = entries.values_list("pk", flat=True)[models.ENTRIES_KEPT_PER_BOT :]
    Entry.objects.filter(pk__in=list(oldest)).delete()


def end_abandoned_runs() -> None:
    before = timezone.now() - models.ABANDONED_AFTER
    idle = Run.objects.filter(status=RunStatus.PLAYING, played_at__lte=before)
    idle.update(status=RunStatus.SCORING, abandoned=True)


def purge_old_runs() -> None:
    """Their totals stay in their entries. An entry keeps its latest run, for its mistakes."""
    done = Run.objects.filter(status=RunStatus.DONE)
    old = done.filter(played_at__lt=timezone.now() - models.RUNS_KEPT)
    delete_in_batches(RunLog.objects.filter(run__in=old).only("pk"), 20)
    later = done.filter(entry=OuterRef("entry"), played_at__gt=OuterRef("played_at"))
    for run in old.filter(Exists(later)).select_related("entry")[:200]:
        with transaction.atomic():
            lock_players([run.entry.player_id])
            if Run.objects.filter(pk=run.pk).delete()[0]:
                entry = Entry.objects.filter(pk=run.entry_id)
                entry.update(purged_games=F("purged_games") + run.games)
