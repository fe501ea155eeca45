"""Advice is true of the play that was made, and its reason is about the same cards."""

import shutil
from random import Random

import pytest

from benchmarks.advice import (
    Case,
    ask_browser,
    explained,
    faults,
    in_the_browser,
    of_games,
    of_puzzles,
)
from games.engine import DEAL, STANDARD, Position, read_log, tokens
from games.forks import find_fork
from games.puzzles import bank
from games.solver._rounds import split_game
from games.solver.mistakes import explain_mistake
from games.solver.practice import is_good_play
from games.solver.puzzles import all_plays
from tests.games.solver.support import ALL_RULES, after, decks, wander

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


def tried(number, moves):
    entry = bank.entry(number)
    return entry.start(STANDARD), read_log(moves), read_log(entry.best)


LATE_ERROR = tried(1171, "x2 x2 x3 x3 x3 x3 m43 x3 m13")
NOTHING_HELD = tried(2938, "x1 x2 x3 x4")


@pytest.mark.parametrize(
    ("plays", "sentence", "why", "fault"),
    [
        (
            LATE_ERROR,
            "Moving 5♦ to the gap was worth about 2.5 more cards.",
            "That uncovers K♦, and the round clears 3 more cards.",
            "the advice is not what the plays differ in",
        ),
        (
            NOTHING_HELD,
            "Holding 5♦ back was better.",
            "Kept on the table, K♣ can beat 2 cards still to come.",
            "the reason is about other cards",
        ),
        (
            NOTHING_HELD,
            "Holding K♣ back was better.",
            "Kept on the table, K♣ can beat 3 cards still to come.",
            "the reason is false",
        ),
    ],
)
def test_the_checker_finds_bad_advice(plays, sentence, why, fault):
    assert fault in faults(Case(*plays, sentence, why))


@needs_node
def test_a_try_is_advised_on_its_own_error():
    assert [(each.sentence, each.why) for each in in_the_browser([LATE_ERROR, NOTHING_HELD])] == [
        (
            "Moving K♦\ufe0e to the gap was better.",
            "That uncovers A♦\ufe0e, and the round clears 2 more cards.",
        ),
        (
            "Holding K♣\ufe0e back was better.",
            "Kept on the table, K♣\ufe0e can beat 2 cards still to come.",
        ),
    ]


@needs_node
def test_advice_on_every_refused_play_of_some_puzzles_is_true():
    cases = of_puzzles(bank.entries()[::30])
    assert len(cases) > 1000
    assert not [(each, faults(each)) for each in cases if faults(each)]


def test_advice_on_the_mistakes_of_simulated_games_is_true():
    cases = list(of_games(60))
    assert len(cases) > 30
    assert not [(each, faults(each)) for each in cases if faults(each)]


def random_plays():
    """Pairs of plays of one round, under every rule set. Neither need be any good."""
    random = Random(0)
    for rules in ALL_RULES:
        for deck in decks(150):
            rounds = split_game(deck, wander(Position.opening(deck, rules), random), rules)
            for start, _, _ in rounds[:-1]:
                plays = [
                    wander(start, random, until_stock=len(start.stock) - 4, heed=0.85) for _ in "12"
                ]
                played, better = (tuple(move for move in each if move != DEAL) for each in plays)
                if sorted(after(start, played).piles) != sorted(after(start, better).piles):
                    yield start, played, better


@needs_node
def test_the_browser_and_the_server_give_the_same_true_advice_on_any_two_plays():
    held = [each for each in bank.entries() if each.reason == "keeps_card_for_buried"]
    plays = [*random_plays(), *(tried(each.number, each.tempting) for each in held)]
    for shown in in_the_browser(plays):
        served = explained(*shown[:3])
        assert not faults(served), served
        assert shown.why.replace("\ufe0e", "") == served.why
        assert shown.sentence.replace("\ufe0e", "").startswith(served.sentence.split("worth")[0])
    assert len({explain_mistake(*each, 1)["reason"]["code"] for each in plays}) == 11


@needs_node
def test_the_browser_and_the_server_draw_the_same_position_and_steps():
    plays = [*random_plays(), *(tried(each.number, each.tempting) for each in bank.entries()[::30])]
    for each, drawn in zip(plays, ask_browser("fork", plays), strict=True):
        position, *rests = find_fork(*each)
        moves = [[str(step.move) for step in steps] for steps in rests]
        assert drawn == [list(map(tokens, position.piles)), *moves], each


def test_the_bank_holds_the_advice_that_is_given_today():
    for entry in bank.entries()[::10]:
        stored = entry.mistake(STANDARD)
        del stored["good_tables"]
        assert stored == explain_mistake(*tried(entry.number, entry.tempting), stored["worth"])


def test_under_clear_the_most_no_play_that_clears_the_most_is_a_miss():
    for entry in (each for each in bank.entries() if each.theme == "clear"):
        ends = [end for end, _ in all_plays(entry.start(STANDARD)).values()]
        most, mistake = max(end.cleared for end in ends), entry.mistake(STANDARD)
        assert all(is_good_play(mistake, end) for end in ends if end.cleared == most), entry.number
