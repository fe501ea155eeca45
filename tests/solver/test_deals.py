import datetime
import hmac
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks.daily_deals import scores, wins_with_every_mark
from benchmarks.independent import ORDINARY, RULE_OF_THUMB
from games import deal_picker
from games.engine import STANDARD, Position, Rules, Status, deck_of_number, deck_of_seed, replay
from games.practice_deals import graded_deal, random_graded_deal
from games.solver import _field, deals
from games.solver._candidates import daily_seeds, decks_of_daily_seeds
from games.solver._packing import pack_cards
from games.solver._players import RULE_OF_THUMB as COMPILED_RULE_OF_THUMB
from games.solver._players import BlindPlayer, HabitPlayer
from games.solver.choice import choose_deal
from games.solver.deals import GRADES, grade_number, pick_deal, simulated_scores
from games.solver.skill import measure_skill
from tests.solver.support import ALL_RULES, after, decks, wander

MONDAY = datetime.date(2027, 1, 4)
each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


@pytest.fixture(scope="module", autouse=True)
def _smaller_batches():
    """A deal is then the best of fewer candidates, and passes all the same checks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deals, "_CANDIDATES_A_BATCH", 8000)
        yield


@pytest.fixture(scope="module")
def week():
    return [pick_deal("test", MONDAY + datetime.timedelta(n), STANDARD) for n in range(7)]


def assert_needs_no_luck(deal, rules):
    assert replay(deal.deck, deal.solution, rules).position.status is Status.WON
    skill = measure_skill(deal.deck, deal.solution, rules, "key")
    assert skill.total == 0
    assert len(skill.choices) >= 2
    close, opening = BlindPlayer(rules, noise=0.3), Position.opening(deal.deck, rules)
    assert np.mean([close.play_game(opening)[0] == 48 for _ in range(200)]) >= 0.85


@each_rule_set
def test_a_deal_comes_from_the_secret_and_needs_no_luck(rules):
    deal = pick_deal("test", MONDAY, rules)
    messages = (f"2027-01-04:{rules.name}:{number}".encode() for number in range(100_000))
    assert deal.seed in (hmac.new(b"test", message, "sha256").hexdigest() for message in messages)
    assert deal.deck == deck_of_seed(deal.seed)
    assert_needs_no_luck(deal, rules)


def test_the_compiled_shuffle_is_the_engines():
    seeds = daily_seeds("test", MONDAY, STANDARD, range(150))
    shuffled = [pack_cards(deck_of_seed(seed)) for seed in seeds]
    assert decks_of_daily_seeds(seeds).tolist() == shuffled


def test_the_compiled_rule_of_thumb_plays_as_the_plain_one():
    plain = [RULE_OF_THUMB.play(deck, STANDARD, Random(0))[0] for deck in decks(100)]
    packed = np.array([pack_cards(deck) for deck in decks(100)])
    compiled = _field.scores(HabitPlayer(COMPILED_RULE_OF_THUMB), packed, STANDARD)
    # The two choose at random between cards of the same rank.
    assert np.mean(compiled.ravel() == plain) >= 0.95


@pytest.mark.slow
def test_the_same_secret_and_date_give_the_same_deal_in_any_thread(week):
    with ThreadPoolExecutor(2) as pool:
        again = pool.map(pick_deal, ["test"] * 2, [MONDAY] * 2, [STANDARD] * 2)
        assert list(again) == [week[0]] * 2


def test_another_secret_or_date_gives_another_deal(week):
    other = pick_deal("another", MONDAY, STANDARD)
    assert len({deal.deck for deal in [*week, other]}) == 8


def test_whoever_gets_every_mark_wins(week):
    assert sum(wins_with_every_mark(deal, STANDARD) for deal in week) >= 6


def test_the_week_gets_harder(week):
    assert [deal.difficulty for deal in week] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    won = [RULE_OF_THUMB.play(deal.deck, STANDARD, Random(0))[0] == 48 for deal in week]
    assert (won[:2], won[5:]) == ([True] * 2, [False] * 2)


def test_ordinary_players_meet_par_and_careless_ones_fall_short(week):
    random = Random(0)
    for deal in week:
        assert np.mean(scores(ORDINARY, deal, STANDARD) >= deal.par) >= 0.5
        opening = Position.opening(deal.deck, STANDARD)
        careless = np.array([after(opening, wander(opening, random)).cleared for _ in range(100)])
        assert np.mean(careless == 48) <= 0.12
        assert careless.mean() < deal.par


def test_the_released_name_gives_the_deal_in_five_fields(week):
    seed, deck, solution, difficulty, par = choose_deal("test", MONDAY, STANDARD)
    assert (seed, deck, solution, difficulty, par) == week[0][:5]


def test_a_deals_win_rate_follows_from_its_deck(week):
    rates = [deal.win_rate for deal in week]
    assert rates == [simulated_scores(deal.deck, STANDARD)[48] / 1000 for deal in week]


def test_with_no_candidate_of_the_days_grade_another_grade_keeps_the_promise(monkeypatch):
    monkeypatch.setattr(deals, "_CANDIDATES_A_BATCH", 2000)
    monkeypatch.setattr(_field, "grade_of", lambda deck, rules: "hard")
    deal = pick_deal("test", MONDAY, STANDARD)
    assert deal.difficulty == "hard"
    assert_needs_no_luck(deal, STANDARD)


def test_the_work_is_bounded_when_no_candidate_keeps_the_promise(monkeypatch):
    monkeypatch.setattr(deals, "_CANDIDATES_A_BATCH", 2000)
    monkeypatch.setattr(deals, "flawless_win", lambda deck, rules: None)
    with pytest.raises(RuntimeError, match="No candidate for 2027-01-04"):
        pick_deal("test", MONDAY, STANDARD)


def test_a_picker_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(deal_picker, "TIMEOUT_SECONDS", 0.01)
    with pytest.raises(subprocess.TimeoutExpired):
        deal_picker.pick_in_subprocess("test", MONDAY, "standard")


def test_a_new_rule_set_gets_deals_and_has_no_graded_practice():
    toy = Rules("loose", may_deal_over_discard=True, may_move_lone_card=True)
    assert_needs_no_luck(pick_deal("test", MONDAY, toy), toy)
    assert random_graded_deal("easy", toy.name) is None


@each_rule_set
@pytest.mark.parametrize("grade", GRADES)
def test_the_listed_practice_deals_are_what_the_solver_finds(rules, grade, monkeypatch):
    monkeypatch.setattr("secrets.choice", Random(rules.name).choice)
    listed = random_graded_deal(grade, rules.name)
    found = grade_number(listed.number, rules)
    assert graded_deal(listed.number, rules.name) == listed
    assert listed == (listed.number, grade, found.par, True)
    assert (found.difficulty, found.deck) == (grade, deck_of_number(listed.number))
    assert_needs_no_luck(found, rules)


def test_the_numbers_that_release_1_1_graded_keep_their_figures():
    listed, found = graded_deal(131882, "standard"), grade_number(131882, STANDARD)
    assert listed == (131882, "easy", 46, False)
    assert (found.difficulty, found.par) == ("easy", 46)
    assert replay(found.deck, found.solution, STANDARD).position.status is Status.WON
    assert graded_deal(131882, "strict") is None


def test_the_package_alone_loads_no_numba():
    check = "import sys, games.solver.practice; print('numba' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", check], cwd=root).strip() == b"False"
