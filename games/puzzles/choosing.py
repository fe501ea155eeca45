"""Chooses a batch of the bank's puzzles for a player. It reads no database."""

from collections import defaultdict
from collections.abc import Container
from random import Random

from games.engine import Rules
from games.puzzles import bank

BATCH_SIZE = 24
# A batch reaches this far to each side of the aim, which moves as its puzzles are played.
_REACH = 300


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
