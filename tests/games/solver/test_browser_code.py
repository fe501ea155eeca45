"""The browser's judge of exercises and its tips, run under Node.js and checked by the solver."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from benchmarks.habits import CARELESS, SENSIBLE
from games.engine import DEAL, STANDARD, Move, Position, tokens
from games.puzzles import bank
from games.solver._players import reference_player
from games.solver._playouts import is_as_good
from games.solver._rounds import best_last_round, split_game
from games.solver.mistakes import explain_mistake
from games.solver.practice import is_good_play
from games.solver.review import review_choices
from tests.games.solver.support import ALL_RULES, JsonStore, after, decks, ends_of_round

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed"),
]


def ask_browser(question, cases):
    script = Path(__file__).parents[2] / "js" / "answer.js"
    asked = json.dumps({"question": question, "cases": cases})
    return json.loads(subprocess.check_output(["node", script], input=asked, text=True))


def as_json(position):
    rules = position.rules
    return {
        "rules": {
            "mayDealOverDiscard": rules.may_deal_over_discard,
            "mayMoveLoneCard": rules.may_move_lone_card,
        },
        "piles": list(map(tokens, position.piles)),
        "stock": len(position.stock),
        "cleared": position.cleared,
    }


def test_the_browser_accepts_exactly_the_plays_that_the_solver_does():
    tries = []
    for deck, rules in zip(decks(6), ALL_RULES * 2, strict=True):
        moves = CARELESS.play(deck, rules, Random(0))[1]
        found = review_choices(deck, moves, rules, JsonStore())["rounds"]
        for played, entry in zip(split_game(deck, moves, rules), found, strict=True):
            if entry["mistake"]:
                tries += [(entry["mistake"], end) for end in ends_of_round(played.start)]
    # Few games go wrong in their last round, so more of those are added, with no review made.
    for deck in decks(40):
        start = split_game(deck, CARELESS.play(deck, STANDARD, Random(0))[1], STANDARD)[-1].start
        if best := best_last_round(start)[1]:
            mistake = {**explain_mistake(start, (), best, 1), "good_tables": []}
            tries += [(mistake, end) for end in ends_of_round(start)]
    cases = [[{**each, "goodTables": each["good_tables"]}, as_json(end)] for each, end in tries]
    expected = [is_good_play(mistake, end) for mistake, end in tries]
    assert [verdict == "good" for verdict in ask_browser("verdictOn", cases)] == expected
    kinds = {(bool(end.stock), good) for (_, end), good in zip(tries, expected, strict=True)}
    assert len(kinds) == 4


def test_the_browser_sets_up_and_judges_the_banks_puzzles_as_the_server_does():
    starts = [(each.start(STANDARD), each.mistake(STANDARD)) for each in bank.entries()]
    cases = [[as_json(start)["piles"], tokens(start.stock)] for start, _ in starts]
    assert ask_browser("setUp", cases) == [as_json(start) for start, _ in starts]
    tries = [(mistake, end) for start, mistake in starts[::15] for end in ends_of_round(start)]
    cases = [[{**each, "goodTables": each["good_tables"]}, as_json(end)] for each, end in tries]
    expected = [is_good_play(mistake, end) for mistake, end in tries]
    assert [verdict == "good" for verdict in ask_browser("verdictOn", cases)] == expected


def positions_of_games(rules):
    for number, deck in enumerate(decks(60)):
        position = Position.opening(deck, rules)
        for move in (CARELESS, SENSIBLE)[number % 2].play(deck, rules, Random(0))[1]:
            yield position
            position = position.play(move)


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_no_tip_advises_a_mistake(rules):
    reference, positions = reference_player(rules), list(positions_of_games(rules))
    tips = ask_browser("tipFor", [[as_json(position)] for position in positions])
    advised = []
    for position, tip in zip(positions, tips, strict=True):
        if tip and tip.get("stock"):
            move, end = DEAL, position
        elif tip and tip.get("cards"):
            tops = [str(pile[-1]) if pile else "" for pile in position.piles]
            move = Move.discard(tops.index(*tip["cards"]))
            end = after(position.play(move), reference.play_round(position.play(move)))
        else:
            continue
        best = after(position, reference.play_round(position))
        assert sorted(end.piles) == sorted(best.piles) or is_as_good(end, best), (position, tip)
        advised.append(move.kind)
    assert min(advised.count("d"), advised.count("x")) > 300
