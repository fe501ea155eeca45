import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from games.engine import CLASSIC, STANDARD, STRICT, Position, read_deck
from games.solver import _search
from games.solver.best import solve, solve_decks
from tests.games.solver.support import ALL_RULES, after, decks, drawn, naive_best, wander

with (Path(__file__).parents[2] / "data" / "best_scores.tsv").open() as table:
    CASES = list(csv.DictReader(table, delimiter="\t"))

each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


def checked(position, **budget):
    solution = solve(position, **{"seconds": None, **budget})
    assert after(position, solution.moves).cleared == solution.score
    return solution


@each_rule_set
@pytest.mark.parametrize("cases", [CASES[:10], pytest.param(CASES[10:], marks=pytest.mark.slow)])
def test_known_best_scores(rules, cases):
    for case in cases:
        score, proven, _ = checked(Position.opening(read_deck(case["deck"]), rules))
        known = case[rules.name]
        assert proven
        assert score >= int(known[:-1]) if known.endswith("+") else score == int(known), case


@each_rule_set
@pytest.mark.parametrize(("stock", "count"), [(0, 100), (4, 100), (8, 100), (12, 30)])
def test_late_positions_agree_with_a_naive_search(rules, stock, count):
    random = Random(stock)
    for deck in decks(count):
        opening = Position.opening(deck, rules)
        position = after(opening, wander(opening, random, until_stock=stock, heed=0.9))
        assert checked(position)[:2] == (naive_best(position), True), position


@pytest.mark.slow
def test_strict_scores_match_the_published_table():
    scores = np.array([solve(Position.opening(deck, STRICT)).score for deck in decks(5000)])
    # Three standard errors each.
    assert np.mean(scores == 48) == pytest.approx(0.23688, abs=0.018)
    assert np.mean(48 - scores) == pytest.approx(5.545, abs=0.22)


def test_a_card_held_back_later_removes_a_lower_one():
    table = "AH | AD | AC 9S | AS", "2H 3H 2D 5S"
    held, greedy = checked(drawn(STANDARD, *table)), checked(drawn(STRICT, *table))
    assert held.score == naive_best(drawn(STANDARD, *table)) > greedy.score


def test_a_won_position_needs_no_moves():
    assert solve(drawn(CLASSIC, "AS AH | AD | AC |")) == (48, True, ())


@pytest.mark.parametrize("budget", [{"nodes": 0}, {"nodes": 2000}, {"seconds": 0}])
def test_a_spent_budget_gives_an_open_result_with_a_line(budget):
    hard = Position.opening(read_deck(CASES[29]["deck"]), STANDARD)
    solution = checked(hard, **budget)
    assert not solution.proven
    assert not after(hard, solution.moves).stock


def test_a_node_budget_gives_the_same_answer_in_any_thread():
    def solved(deck):
        return solve(Position.opening(deck, STANDARD), seconds=None, nodes=100_000)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(solved, decks(30))) == list(map(solved, decks(30)))


@each_rule_set
def test_short_memory_changes_no_score(rules, monkeypatch):
    openings = [Position.opening(deck, rules) for deck in decks(20)]
    late = [after(start, wander(start, Random(0), until_stock=24)) for start in openings]
    roomy = [checked(position)[:2] for position in late]
    for name, size in (("USUAL_STEPS", 1), ("USUAL_ENTRIES", 16), ("MOST_ENTRIES", 64)):
        monkeypatch.setattr(_search, name, size)
    monkeypatch.setattr(_search, "_buffers", _search._Buffers())
    assert [checked(position)[:2] for position in late] == roomy


@each_rule_set
def test_many_decks_at_once_get_the_answers_of_one_at_a_time(rules, monkeypatch):
    monkeypatch.setattr(_search, "NODES_BETWEEN_CLOCK_CHECKS", 1000)
    some = decks(8 if rules is STANDARD else 100)
    assert {found is None for found in _search.search_quickly(some, rules)} == {True, False}
    alone = [solve(Position.opening(deck, rules), seconds=None) for deck in some]
    assert list(solve_decks(some, rules, seconds=None)) == alone


def test_a_position_that_no_game_reaches_is_refused():
    with pytest.raises(ValueError, match="No game can reach"):
        solve(drawn(STRICT, "AS | AH | AD | AC", "2S"))
