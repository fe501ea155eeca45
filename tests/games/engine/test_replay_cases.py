import json
from pathlib import Path

import pytest

from games.engine import RULE_SETS, IllegalMove, read_deck, read_log, replay, tokens

CASES = json.loads((Path(__file__).parents[2] / "data/replays.json").read_text())


def verdict(case):
    try:
        log = read_log(case["moves"])
        position = replay(read_deck(case["deck"]), log, RULE_SETS[case["rules"]]).position
    except IllegalMove as refusal:
        return {"code": refusal.code, "move_number": refusal.move_number}
    return {
        "status": position.status,
        "cleared": position.cleared,
        "stock": len(position.stock),
        "piles": [tokens(pile) for pile in position.piles],
        "legal_moves": tokens(position.legal_moves()),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case_gets_its_verdict(case):
    assert verdict(case) == case["expect"]


@pytest.mark.parametrize(
    ("rules", "log", "reason"),
    [
        ("standard", "x3", "2♥ cannot go: no higher heart is showing."),
        ("standard", "x1", "A♠ cannot go: aces stay to the end."),
        ("standard", "x2 x2", "Pile 2 is empty."),
        ("standard", "m12", "A♠ cannot move: pile 2 is not empty."),
        ("standard", "x2 m12", "A♠ cannot move: it is the only card in its pile."),
        ("strict", "d", "K♠ must go before a draw under strict rules."),
        ("standard", "d " * 13, "There is nothing to draw: the stock is empty."),
    ],
)
def test_a_refusal_says_why(rules, log, reason):
    with pytest.raises(IllegalMove) as refusal:
        replay(read_deck(CASES[0]["deck"]), read_log(log), RULE_SETS[rules])
    assert str(refusal.value) == reason
