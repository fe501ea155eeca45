import json
from functools import cache, reduce

from games.engine import DEAL, PACK, RULE_SETS, Position, Status, deck_of_seed

CARDS = {str(card): card for card in PACK}
ALL_RULES = list(RULE_SETS.values())


def decks(count):
    return [deck_of_seed(f"test-{number}") for number in range(count)]


def cards(text):
    return tuple(CARDS[token] for token in text.split())


def drawn(rules, piles, stock=""):
    """Piles are written bottom card first, with | between them."""
    return Position(rules, tuple(map(cards, piles.split("|"))), cards(stock))


def after(position, moves):
    return reduce(Position.play, moves, position)


def wander(position, random, *, until_stock=None, heed=1.0):
    """Careless moves; with chance 1 - `heed`, any legal move at all."""
    moves = []
    while position.status is Status.PLAYING and len(position.stock) != until_stock:
        choices = position.legal_moves()
        if random.random() < heed:
            to_gaps = [m for m in choices if m.kind == "m" and len(position.piles[m.source]) > 1]
            choices = position.discards() or to_gaps or [DEAL]
        moves.append(random.choice(choices))
        position = position.play(moves[-1])
    return tuple(moves)


@cache
def naive_best(start):
    """Every position that the engine can reach, with no pruning at all."""
    seen, pending = {start}, [start]
    while pending:
        position = pending.pop()
        for move in position.legal_moves():
            if (reached := position.play(move)) not in seen:
                seen.add(reached)
                pending.append(reached)
    return max(position.cleared for position in seen)


def ends_of_round(start):
    """Every position that the engine can reach without dealing."""
    ends = [start]
    for end in ends:
        reached = {end.play(move) for move in end.legal_moves() if move != DEAL}
        ends += sorted(reached.difference(ends), key=lambda position: position.piles)
    return ends


class JsonStore:
    """Keeps values as text, as a database would."""

    def __init__(self):
        self.texts = {}
        self.writes = 0

    def get(self, key):
        return json.loads(self.texts.get(key, "null"))

    def put(self, key, value):
        self.texts[key] = json.dumps(value)
        self.writes += 1
