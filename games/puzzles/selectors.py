"""Reads ratings and attempts, and chooses a player's next puzzles."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from random import Random
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from common.batches import read_each
from common.players.models import Player
from games.engine import Rules
from games.puzzles import bank
from games.puzzles.models import Attempt, OwnMistake, PuzzlePlayer
from games.puzzles.rating import Rating
from games.puzzles.themes import THEME_OF_MISTAKE
from games.selectors.visibility import may_see_hindsight, visible_series
from games.solver import MistakeKind

_MOST_DUE = 8
_RECENT_MISTAKES = 50
BATCH_SIZE = 24
# A batch reaches this far to each side of the aim, which moves as its puzzles are played.
_REACH = 300


def rating_of(player: Player | None) -> Rating:
    """Return a player's puzzle rating. Someone with no attempt has the starting one."""
    stored = PuzzlePlayer.objects.filter(player=player).first() if player else None
    return stored.rating if stored else Rating()


def rated_attempts(player: Player) -> QuerySet[Attempt]:
    """The attempts that count, oldest first. There is at most one for each puzzle in the bank."""
    return Attempt.objects.filter(player=player, rated=True).order_by("pk")


def rating_from_attempts(player: Player) -> Rating:
    """Work a rating out from the start."""
    rating = Rating()
    for number, solved in rated_attempts(player).values_list("number", "solved"):
        if entry := bank.entry(number or 0):
            rating = rating.after(entry.difficulty, solved=solved)
    return rating


def numbers_seen(player: Player | None) -> set[int]:
    """Return the numbers of the bank's puzzles that the player has tried."""
    numbers = rated_attempts(player).values_list("number", flat=True) if player else ()
    return {number for number in numbers if number}


def choose(
    aim: int, seen: Container[int], rules: Rules, theme: str | None, random: Random
) -> list[bank.BankPuzzle]:
    """Return puzzles whose difficulties are spread around `aim`.

    Those in `seen` are chosen only when every other puzzle of the theme has been played.
    """
    offered = [each for each in bank.suited_to(rules) if theme in (None, each.theme)]
    by_difficulty = defaultdict(list)
    for each in [each for each in offered if each.number not in seen] or offered:
        by_difficulty[each.difficulty].append(each)
    chosen: list[bank.BankPuzzle] = []
    while by_difficulty and len(chosen) < BATCH_SIZE:
        # Cubing puts most of the batch close to the aim.
        wanted = aim + _REACH * (2 * len(chosen) / (BATCH_SIZE - 1) - 1) ** 3
        nearest = min(by_difficulty, key=lambda difficulty: abs(difficulty - wanted))
        equals = by_difficulty[nearest]
        chosen.append(equals.pop(random.randrange(len(equals))))
        if not equals:
            del by_difficulty[nearest]
    return chosen


def own_mistakes(player: Player) -> QuerySet[OwnMistake]:
    return OwnMistake.objects.filter(player=player).select_related("game__deal")


def due_mistakes(player: Player | None, theme: str | None) -> list[OwnMistake]:
    """Return the own mistakes that have waited longest, of deals that can no longer count."""
    if player is None:
        return []
    due = own_mistakes(player).filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    # Those of a sealed season that the player has left stay due, and would fill every place.
    due = due.filter(Q(game__deal=None) | Q(game__deal__series__in=visible_series(player)))
    of_theme = due.filter(theme=theme) if theme else due
    return [each for each in of_theme[:_MOST_DUE] if may_be_set(each, player)]


def may_be_set(own: OwnMistake, player: Player) -> bool:
    """Whether the player may see this puzzle and learn if a play of it is good."""
    return may_see_hindsight(own.game, player)


def theme_to_drill(player: Player | None, kind: MistakeKind) -> str:
    """Return the theme behind most of the player's recent mistakes of a kind, or the usual one."""
    recent = OwnMistake.objects.filter(player=player).order_by("-pk") if player else None
    rows = recent.values_list("theme", "mistake")[:_RECENT_MISTAKES] if recent is not None else ()
    themes = Counter(theme for theme, mistake in rows if theme and mistake["kind"] == kind)
    return themes.most_common(1)[0][0] if themes else THEME_OF_MISTAKE[kind].value


def exported_rating(player: Player) -> Iterator[dict[str, Any]]:
    for stored in PuzzlePlayer.objects.filter(player=player):
        yield {"rating": stored.rating.points, "rated_attempts": stored.attempts}


def exported_attempts(player: Player) -> Iterator[dict[str, Any]]:
    for each in read_each(Attempt.objects.filter(player=player), 200):
        fields = {name: getattr(each, name) for name in ("looked", "solved", "rated", "made_at")}
        yield {"id": each.key, "puzzle": each.puzzle, "moves": each.moves.split(), **fields}


def exported_mistakes(player: Player) -> Iterator[dict[str, Any]]:
    """Yield the player's own puzzles, without their answers: a deal may still count."""
    mistakes = OwnMistake.objects.filter(player=player).defer("mistake")
    for each in read_each(mistakes, 200):
        fields = {name: getattr(each, name) for name in ("round", "due_at", "misses")}
        yield {"puzzle": str(each), "game": each.game_id, **fields}
