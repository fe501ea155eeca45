"""The position in which two plays of a round part."""

from random import Random

import pytest

from games.engine import CLASSIC, Position, read_log, tokens
from games.forks import find_fork
from games.solver._rounds import split_game
from games.solver.mistakes import explain_mistake
from tests.games.solver.support import ALL_RULES, after, decks, drawn, wander


def described(fork):
    piles = "|".join(" ".join(tokens(pile)) for pile in fork.position.piles)
    plays = (fork.own, fork.other)
    return piles, *(" ".join(f"{move}:{card}" for move, card in steps) for steps in plays)


@pytest.mark.parametrize(
    ("own", "other", "fork"),
    [
        ("x3 x4 m23", "x4 x3 m13", ("5D AS|7C KH||", "m23:KH", "m13:AS")),
        # The same card goes to a gap in both, and which gap does not matter.
        ("x3 x4 m13", "x3 x4 m14 m23", ("5D|7C KH|AS|", "", "m24:KH")),
        # Moving K♥ is shared, although one play does it last.
        ("x3 x4 m13 m24", "x3 x4 m24", ("5D AS|7C||KH", "m13:AS", "")),
        ("x3 m43 m34", "", ("5D AS|7C KH|4H|9H", "x3:4H", "")),
    ],
)
def test_what_both_plays_do_is_done_first(own, other, fork):
    start = drawn(CLASSIC, "5D AS | 7C KH | 4H | 9H", "AH AD AC 2S")
    assert described(find_fork(start, read_log(own), read_log(other))) == fork


def test_a_close_call_can_be_the_choice_of_a_gap():
    start = drawn(CLASSIC, "5D AS | 7C KH | 4H | 9H", "AH AD AC 2S")
    fork = find_fork(start, read_log("x3 x4 m13"), read_log("x3 x4 m14"), gaps_differ=True)
    assert described(fork) == ("5D AS|7C KH||", "m13:AS", "m14:AS")


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_the_fork_leads_to_both_tables_and_shows_the_card_that_the_advice_names(rules):
    random, compared = Random(0), 0
    for deck in decks(15):
        moves = wander(Position.opening(deck, rules), random, heed=0.8)
        for start, own, end in split_game(deck, moves, rules)[:-1]:
            other = wander(start, random, until_stock=len(start.stock) - 4)[:-1]
            if sorted(after(start, other).piles) == sorted(end.piles):
                continue
            position, *plays = find_fork(start, own, other)
            own_end, other_end = (after(position, [move for move, _ in each]) for each in plays)
            assert own_end == end
            assert sorted(other_end.piles) == sorted(after(start, other).piles)
            named = explain_mistake(start, own, other, 1)["card"]
            assert named in {card.label for steps in plays for _, card in steps}
            compared += 1
    assert compared > 10
