"""The bank that ships, and the command that makes it."""

from collections import Counter
from functools import reduce
from itertools import islice

import pytest

from games.engine import RULE_SETS, STANDARD, Position, read_log
from games.puzzles import bank
from games.puzzles.showing import bank_puzzle
from games.puzzles.themes import Theme
from games.solver.practice import is_good_play, table_key
from games.solver.puzzles import MARGIN


def after(start, moves):
    return reduce(Position.play, read_log(moves), start)


def test_the_bank_has_3000_different_puzzles_and_hundreds_of_each_theme():
    entries = bank.entries()
    assert len({(table_key(each.start(STANDARD)), each.unseen) for each in entries}) >= 3000
    themes = Counter(each.theme for each in entries)
    assert min(themes[theme] for theme in Theme) >= 200


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=list(RULE_SETS))
def test_the_best_play_is_accepted_and_the_tempting_one_is_not(rules):
    for each in bank.suited_to(rules):
        start, mistake = each.start(rules), each.mistake(rules)
        best = after(start, each.best)
        assert mistake["worth"] >= MARGIN
        assert is_good_play(mistake, best)
        assert not is_good_play(mistake, after(start, each.tempting))
        assert rules.may_deal_over_discard or not best.discards(), each.number


def test_every_reason_in_the_bank_is_put_into_words():
    for each in {(each.reason, each.action): each for each in bank.entries()}.values():
        shown = bank_puzzle(each, "standard")
        assert shown["why"].endswith(".")
        assert "None" not in shown["html"]


@pytest.mark.slow
def test_the_command_makes_the_lines_that_ship():
    assert list(islice(bank.make_lines(bank.SEED), 8)) == bank.PATH.read_text().splitlines()[:8]
