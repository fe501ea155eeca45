"""Judges and stores attempts, and keeps each player's rating in step with them."""

from collections.abc import Iterator
from datetime import timedelta
from math import isclose
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from common.batches import let_others_write, read_each
from common.errors import NotFound
from common.players.models import Player
from common.players.selectors import lock_players
from games.engine import DEAL, STANDARD, IllegalMove, Log, Position, Rules, read_log, write
from games.engine.notation import Written
from games.puzzles import bank
from games.puzzles.models import Attempt, OwnMistake, PuzzlePlayer
from games.puzzles.rating import Rating
from games.puzzles.selectors import (
    may_be_set,
    own_mistakes,
    rated_attempts,
    rating_from_attempts,
    rating_of,
)
from games.refusals import Refusal
from games.services.logs import read_moves
from games.solver.practice import is_good_play

# The days until an own mistake comes back: after the game, and then after each miss.
DAYS_UNTIL_DUE = (1, 3, 7, 14, 30)
# Moving a lone card changes no verdict. Allowing it keeps a stored attempt legal under any rules.
_ANY_RULES = Rules("any", may_deal_over_discard=True, may_move_lone_card=True)


def record_attempt(
    player: Player, id: UUID, puzzle: str, moves: Written, *, looked: bool
) -> tuple[Attempt, int | None]:
    """Judge and store an attempt. Returns it with the rating's change, or None for a repeat."""
    log = read_moves(moves)
    with transaction.atomic():
        if not lock_players([player.pk]):
            raise Refusal("forbidden", "This player no longer exists.")
        if stored := Attempt.objects.filter(key=id).first():
            if (stored.player_id, stored.puzzle) != (player.pk, puzzle):
                raise ValidationError({"id": "Another attempt has this id."})
            return stored, None
        attempt = _unjudged(player, puzzle)
        attempt.key, attempt.moves, attempt.looked = id, write(log), looked
        attempt.solved = _is_solved(attempt)
        attempt.save()
        before = after = rating_of(player)
        if attempt.own_mistake:
            _reschedule(attempt.own_mistake, solved=attempt.solved)
        elif attempt.rated and (entry := bank.entry(attempt.number or 0)):
            after = before.after(entry.difficulty, solved=attempt.solved)
        _store(player, after, last_attempt_at=attempt.made_at, search_at=attempt.made_at)
    return attempt, after.points - before.points


@transaction.atomic
def start_search(player: Player) -> None:
    """Have the worker look for the player's mistakes, as it does after an attempt."""
    if lock_players([player.pk]):
        now = timezone.now()
        _store(player, rating_of(player), last_attempt_at=now, search_at=now)


@transaction.atomic
def adopt_puzzles(player: Player, guest: Player) -> None:
    """Give `player` the guest's attempts and own mistakes. Call it with both of them locked.

    The rating is worked out again from all the attempts. Where both had tried a puzzle, the
    account's attempt stays the one that counts.
    """
    if not PuzzlePlayer.objects.filter(player=guest).exists():
        return
    adopted = Attempt.objects.filter(player=guest)
    adopted.filter(number__in=rated_attempts(player).values("number")).update(rated=False)
    adopted.update(player=player)
    tables = OwnMistake.objects.filter(player=player).values("table")
    OwnMistake.objects.filter(player=guest).exclude(table__in=tables).update(player=player)
    now = timezone.now()
    rating = rating_from_attempts(player)
    _store(player, rating, last_attempt_at=now, search_at=now, searched_through=None)


def audit_puzzles(*, mend: bool) -> Iterator[str]:
    """Judge every attempt again, work every rating out again, and yield each difference."""
    attempts = Attempt.objects.select_related("own_mistake__game__deal")
    for attempt in read_each(attempts, 500):
        try:
            solved = _is_solved(attempt)
        except (Refusal, NotFound) as error:
            yield f"puzzle attempt {attempt}: it is refused. {error}"
            continue
        if solved != attempt.solved:
            yield f"puzzle attempt {attempt}: stored with solved={attempt.solved}"
            if mend:
                Attempt.objects.filter(pk=attempt.pk).update(solved=solved)
    for each in read_each(PuzzlePlayer.objects.select_related("player"), 200):
        # An attempt made meanwhile looks like a difference, so it is checked under the lock.
        if _differs(each.rating, rating_from_attempts(each.player)):
            yield from _audit_rating(each.player, mend=mend)


def _audit_rating(player: Player, *, mend: bool) -> Iterator[str]:
    with transaction.atomic():
        lock_players([player.pk])
        stored, expected = rating_of(player), rating_from_attempts(player)
        if mend and _differs(stored, expected):
            _store(player, expected)
    let_others_write()
    if _differs(stored, expected):
        yield f"player {player.pk}: puzzle rating stored as {stored}, should be {expected}"


def _differs(one: Rating, other: Rating) -> bool:
    return not all(map(isclose, one, other))


def _unjudged(player: Player, puzzle: str) -> Attempt:
    """Begin an attempt at the puzzle with this id, if the player may try it."""
    number = int(puzzle.removeprefix("m"))
    if not puzzle.startswith("m") and bank.entry(number):
        is_first = not rated_attempts(player).filter(number=number).exists()
        return Attempt(player=player, number=number, rated=is_first)
    own = own_mistakes(player).filter(pk=number).first() if puzzle.startswith("m") else None
    if not (own and may_be_set(own, player)):
        raise NotFound(f"There is no puzzle {puzzle}.")
    return Attempt(player=player, own_mistake=own, rated=False)


def _is_solved(attempt: Attempt) -> bool:
    """Replay an attempt's moves and judge them. Looking at the answer is a miss."""
    if own := attempt.own_mistake:
        start, mistake = own.start, own.mistake
    elif entry := bank.entry(attempt.number or 0):
        start, mistake = entry.start(STANDARD), entry.mistake(STANDARD)
    else:
        raise NotFound(f"There is no puzzle {attempt.number}.")
    end = _played(start._replace(rules=_ANY_RULES), read_log(attempt.moves))
    return not attempt.looked and is_good_play(mistake, end)


def _played(position: Position, log: Log) -> Position:
    for number, move in enumerate(log, start=1):
        if move == DEAL:
            detail = "A puzzle is one round: leave out the d."
            raise Refusal("illegal_move", detail, move_number=number)
        try:
            position = position.play(move)
        except IllegalMove as error:
            raise Refusal("illegal_move", str(error), move_number=number) from error
    return position


def _reschedule(own: OwnMistake, *, solved: bool) -> None:
    """Retire an own mistake that was due, or put it off for longer than last time."""
    now = timezone.now()
    if own.due_at is None or own.due_at > now:
        return
    own.misses += not solved
    days = DAYS_UNTIL_DUE[min(own.misses, len(DAYS_UNTIL_DUE) - 1)]
    own.due_at = None if solved else now + timedelta(days=days)
    own.save(update_fields=["misses", "due_at"])


def _store(player: Player, rating: Rating, **fields: Any) -> None:
    PuzzlePlayer.objects.update_or_create(player=player, defaults=rating._asdict() | fields)
