"""The reasons for particular mistakes. tests/games/puzzles/test_advice.py checks them in bulk."""

from random import Random

from benchmarks.habits import SENSIBLE
from games.advice import reason_for
from games.engine import STANDARD, deck_of_number, read_log
from games.solver._rounds import split_game
from games.solver.mistakes import explain_mistake
from games.solver.skill import measure_skill
from tests.games.solver.support import drawn


def test_a_move_that_uncovers_a_card_and_clears_two():
    start = drawn(STANDARD, "9D AS | 7H 4C | 3S 8D |", "AH AD AC 2S")
    found = explain_mistake(start, read_log("m24"), read_log("m14 x3 x3"), 1)
    assert (found["action"], found["card"]) == ("move", "A♠")
    assert reason_for(found) == "It would have uncovered 9♦, and the round clears 2 more cards."


def test_a_gap_is_not_called_lost_while_a_card_on_the_table_can_free_it():
    def why(piles):
        start = drawn(STANDARD, piles, "2S 3S 4S 5S 2H 3H 4H 5H")
        return reason_for(explain_mistake(start, read_log("m14"), (), 0.5))

    assert "fill that pile for good" in why("6H QC | 7C 9D | 8S |")
    assert "keeps a pile free" in why("6H QC | KC 9D | 8S |")


def test_stopping_early_is_put_down_to_the_cards_to_come():
    start = drawn(STANDARD, "9D | 4C | 3S | 7H", "AH AD AC 2S")
    found = explain_mistake(start, (), (), 1, ends_game=True)
    assert reason_for(found) == "The game stopped with 4 cards still to be drawn."


def test_an_ace_in_the_last_open_pile_is_named_as_the_cause():
    start = drawn(STANDARD, "AS AC | AD | AH |", "2S 3S 4S 5S 2H 3H 4H 5H")
    assert reason_for(explain_mistake(start, read_log("m14"), (), 0.5)) == (
        "An ace never leaves. With A♣ in the gap, every pile has an ace at its bottom, "
        "and there can never be a gap again."
    )


def test_a_card_held_back_for_a_buried_one_is_named_as_the_cause():
    """Numbered deal 25, round 11."""
    start = drawn(STANDARD, "AS 8H | KD 2H TD | 7H AH AC KS QC 9C | KC QH KH 5C TH", "7D 8D JD AD")
    assert reason_for(explain_mistake(start, read_log("x1"), (), 0.5)) == (
        "Kept on the table, 8♥ can beat 2♥ if that is uncovered after the last draw."
    )


def test_nearly_every_mistake_of_a_sensible_player_is_put_down_to_a_card():
    named = []
    for deck in map(deck_of_number, range(1, 150)):
        moves = SENSIBLE.play(deck, STANDARD, Random(0))[1]
        rounds = split_game(deck, moves, STANDARD)
        for number, skill, better, _ in measure_skill(deck, moves, STANDARD, "", samples=64).rounds:
            if skill <= -0.5:
                start, played, _ = rounds[number]
                named.append(bool(explain_mistake(start, played, better, -skill)["reason"]["card"]))
    assert sum(named) >= 0.9 * len(named) > 20
