"""Chooses a supply of the bank's puzzles for a player. It reads no database."""

from collections import defaultdict
from collections.abc import Container
from random import Random

from games.engine import Rules
from games.puzzles import bank

SUPPLY = 24
# A supply reaches this far to each side of the aim, which moves as its puzzles are played.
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
    while by_difficulty and len(chosen) < SUPPLY:
        # Cubing puts most of the supply close to the aim.
        wanted = aim + _REACH * (2 * len(chosen) / (SUPPLY - 1) - 1) ** 3
        nearest = min(by_difficulty, key=lambda difficulty: abs(difficulty - wanted))
        equals = by_difficulty[nearest]
        chosen.append(equals.pop(random.randrange(len(equals))))
        if not equals:
            del by_difficulty[nearest]
    return chosen
