import random
import subprocess
import sys

import pytest

from games.engine import PACK, RULE_SETS, IllegalMove, Position, Status, deck_of_seed
from games.engine.moves import TOKEN_OF_MOVE


def random_walks(rules, games=60):
    """Yields each position of some random games, with the cards discarded so far."""
    chance = random.Random(rules.name)
    for number in range(games):
        position, gone = Position.opening(deck_of_seed(f"walk-{number}"), rules), []
        yield position, gone
        while moves := position.legal_moves():
            move = moves[0] if chance.random() < 0.7 else chance.choice(moves)
            if move.kind == "x":
                gone = [*gone, position.piles[move.source][-1]]
            position = position.play(move)
            yield position, gone


def accepts(position, move):
    try:
        position.play(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_all_52_cards_are_accounted_for(rules):
    for position, gone in random_walks(rules):
        on_table = [card for pile in position.piles for card in pile]
        assert sorted([*on_table, *position.stock, *gone]) == sorted(PACK)
        assert position.cleared == len(gone)
        assert not any(card.is_ace for card in gone)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_move_is_accepted_exactly_when_it_is_listed(rules):
    for position, _ in random_walks(rules):
        accepted = {move for move in TOKEN_OF_MOVE if accepts(position, move)}
        assert accepted == set(position.legal_moves())
        assert bool(accepted) == (position.status is Status.PLAYING)


def test_the_engine_imports_without_django():
    code = "import sys, games.engine; print(sorted({'django', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
