"""The analysis worker's search of a player's games for mistakes to set as puzzles.

Only those who play puzzles are searched, so everyone else costs the worker nothing.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from common.jobs.jobs import Job
from common.players.selectors import lock_players
from games.analysis.reviews import SharedNotes
from games.analysis.skill import sampling_key
from games.engine import RULE_SETS
from games.models import Game
from games.puzzles.models import Attempt, OwnMistake, PuzzlePlayer, start_of_round
from games.puzzles.services import DAYS_UNTIL_DUE
from games.puzzles.themes import THEME_OF_REASON
from games.solver import MistakeKind
from games.solver.practice import table_key

_LATEST_GAMES = 30
# This is less than a day, so that a mistake is found before it is due.
_BETWEEN_SEARCHES = timedelta(hours=12)
# Searching stops this long after a player's last attempt, and their next one starts it again.
_IDLE_AFTER = timedelta(days=30)


def _search(searched: PuzzlePlayer) -> None:
    """Store the mistakes of the player's next game, or set the next search if no game is left."""
    # Signing in resets the search, and a step that began before that must not undo it.
    unchanged = PuzzlePlayer.objects.filter(pk=searched.pk, search_at=searched.search_at)
    if not (games := _next_games(searched)):
        now = timezone.now()
        is_active = now - searched.last_attempt_at < _IDLE_AFTER
        unchanged.update(search_at=now + _BETWEEN_SEARCHES if is_active else None)
        return
    notes = SharedNotes()
    mistakes = [own for game in games for own in _mistakes_of(game, notes)]
    with transaction.atomic():
        if lock_players([searched.pk]):
            notes.store()
            OwnMistake.objects.bulk_create(mistakes, ignore_conflicts=True)
            for own in mistakes:
                _bring_back(own)
            unchanged.update(searched_through=games[0].finished_at)


def _bring_back(repeated: OwnMistake) -> None:
    """Make a solved mistake due again, if the player has made it again since solving it."""
    since = Attempt.objects.filter(
        own_mistake=OuterRef("pk"), made_at__gte=repeated.game.finished_at
    )
    solved = OwnMistake.objects.filter(player=repeated.player_id, table=repeated.table, due_at=None)
    solved.exclude(Exists(since)).update(due_at=repeated.due_at)


def _next_games(searched: PuzzlePlayer) -> list[Game]:
    """Return the earliest game that may hold a new mistake, and any that ended with it."""
    latest = Game.objects.filter(player=searched.pk).order_by("-started_at")[:_LATEST_GAMES]
    by_end: dict[datetime, list[Game]] = {}
    for game in latest.select_related("deal__series"):
        if game.finished_at is None or game.voided:
            continue
        is_new = not searched.searched_through or game.finished_at > searched.searched_through
        if is_new and (game.choices is None or game.best_moves < len(game.choices)):
            by_end.setdefault(game.finished_at, []).append(game)
    return by_end[min(by_end)] if by_end else []


def _mistakes_of(game: Game, notes: SharedNotes) -> list[OwnMistake]:
    from games.solver.review import review_mistakes

    played = (game.deck, game.log, RULE_SETS[game.rules], notes)
    mistakes = review_mistakes(*played, key=sampling_key(game), first_round=game.first_round)
    due_at = (game.finished_at or timezone.now()) + timedelta(days=DAYS_UNTIL_DUE[0])
    return [
        OwnMistake(
            player_id=game.player_id,
            game=game,
            round=number,
            table=table_key(start_of_round(game, number)),
            theme=THEME_OF_REASON.get(mistake["reason"]["code"], ""),
            mistake=mistake,
            due_at=max(due_at, game.deal.settles_at) if game.deal else due_at,
        )
        for number, mistake in mistakes.items()
        # Stopping early leaves no play to find.
        if mistake["kind"] != MistakeKind.STOPPED_EARLY
    ]


find_own_mistakes = Job(
    "own mistakes",
    lambda: PuzzlePlayer.objects.filter(search_at__lte=timezone.now()).order_by("search_at"),
    _search,
    interval=2,
    queue="analysis",
    priority=60,
    batch_size=10,
)
