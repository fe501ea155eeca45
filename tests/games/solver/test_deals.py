import datetime
import hmac
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks.daily_deals import scores
from benchmarks.independent import ORDINARY, RULE_OF_THUMB
from benchmarks.unlucky_games import unlucky_game
from games import deal_picker
from games.engine import (
    STANDARD,
    STRICT,
    Position,
    Rules,
    Status,
    deck_of_number,
    deck_of_seed,
    read_deck,
    replay,
)
from games.practice_deals import EXAMPLE_NUMBER, graded_deal, random_graded_deal
from games.solver import _field, deals
from games.solver._candidates import daily_seeds, decks_of_daily_seeds
from games.solver._packing import pack_cards
from games.solver._players import RULE_OF_THUMB as COMPILED_RULE_OF_THUMB
from games.solver._players import HabitPlayer, reference_player
from games.solver._playouts import is_sure_mistake
from games.solver._promise import needs_no_luck
from games.solver._rounds import split_game
from games.solver.deals import GRADES, grade_number, pick_deal, simulated_scores
from games.solver.skill import measure_skill
from tests.games.solver.support import ALL_RULES, after, decks, wander

MONDAY = datetime.date(2027, 1, 4)
UNLUCKY_DECKS = [
    "TC 4S 8D QH 7D KD 2H 9H 4H 3D 8S 3C 5C 6H QS 3S 2C 6C 7S KC 6D 5H 6S 3H AS 4C "
    "QD 5D 2D 7H 9S 8H JS 8C KS 9C TS JC QC 5S 4D JD KH 9D AC AD AH 7C TD TH JH 2S",
    "TS 5H QD 6C JC KS 4D 4C 2H 2S JH 7D 4H QC QS JS TC 9D 3S 8S KC 5C 3D 9H 4S 6H "
    "AH 2C 6D 8H 7C KH 8C QH KD 5D AD 8D JD 9S 6S 9C AC AS 3H TH 7H 3C TD 2D 5S 7S",
    "2D 5S 9H 3C AS 7C JH 8D KS 4C 7H 3S 2S 8H JS JC 8S TS KD 4D QS 8C 4H TD QH 9D "
    "QC 3D KH 6D AC AD TH JD 6C 5D 7D 5C QD 9C 7S 2H TC 5H 6H 4S 6S 3H 2C AH KC 9S",
]
each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)


@pytest.fixture(scope="module", autouse=True)
def _fewer_batches():
    """A deal is then the best of fewer candidates, and passes all the same checks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deals, "_ENOUGH_MERIT", -10)
        yield


@pytest.fixture(scope="module")
def week():
    return [pick_deal("test", MONDAY + datetime.timedelta(n), STANDARD) for n in range(7)]


def assert_needs_no_luck(deal, rules):
    assert replay(deal.deck, deal.solution, rules).position.status is Status.WON
    skill = measure_skill(deal.deck, deal.solution, rules, "key")
    assert skill.total == 0
    assert len(skill.choices) >= 2
    assert unlucky_game(deal.deck, rules) is None


@each_rule_set
def test_a_deal_comes_from_the_secret_and_needs_no_luck(rules):
    deal = pick_deal("test", MONDAY, rules)
    messages = (f"2027-01-04:{rules.name}:{number}".encode() for number in range(210_000))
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


def test_a_deal_that_can_be_lost_without_a_mistake_is_refused():
    """The reference wins each of these, and so does a player who differs only on close calls."""
    for deck in map(read_deck, UNLUCKY_DECKS):
        moves = unlucky_game(deck, STANDARD)
        assert replay(deck, moves, STANDARD).position.cleared < 48
        assert not needs_no_luck(deck, STANDARD)


def test_a_sure_mistake_is_crossed_whatever_the_keys_samples_say():
    reference, missed_by_the_key = reference_player(STANDARD), 0
    for deck in decks(30):
        moves = wander(Position.opening(deck, STANDARD), Random(0))
        # One sample is all noise, so it misses many mistakes.
        noisy = measure_skill(deck, moves, STANDARD, "key", samples=1)
        for number, (start, _, end) in enumerate(split_game(deck, moves, STANDARD)[:-1]):
            if is_sure_mistake(end, after(start, reference.play_round(start))):
                assert (number, False) in noisy.choices
                missed_by_the_key += noisy.rounds[number].kind is None
    assert missed_by_the_key >= 3


def test_a_proof_that_needs_too_many_tables_refuses_the_deal(week, monkeypatch):
    assert needs_no_luck(week[0].deck, STANDARD)
    monkeypatch.setattr("games.solver._promise._MOST_TABLES", 13)
    assert not needs_no_luck(week[0].deck, STANDARD)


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


@pytest.mark.slow
def test_each_bonus_deal_needs_no_luck_and_is_harder_than_the_one_before():
    ladder = deals.pick_bonus_deals("test", MONDAY, STRICT)
    rates = [deal.win_rate for deal in ladder]
    assert len(ladder) == 4
    assert rates == sorted(set(rates), reverse=True)
    assert rates[0] < 0.85
    for deal in ladder:
        assert_needs_no_luck(deal, STRICT)


def test_a_fresh_deal_follows_from_its_secret_and_needs_no_luck():
    one, again, other = (deals.pick_fresh_deal(secret, STRICT) for secret in "aab")
    assert one == again != other
    assert_needs_no_luck(one, STRICT)


def test_a_deals_win_rate_follows_from_its_deck(week):
    rates = [deal.win_rate for deal in week]
    assert rates == [simulated_scores(deal.deck, STANDARD)[48] / 1000 for deal in week]


def test_with_no_candidate_of_the_days_grade_another_grade_keeps_the_promise(monkeypatch):
    monkeypatch.setattr(deals, "_MOST_BATCHES", 1)
    monkeypatch.setattr(_field, "grade_of", lambda deck, rules: "hard")
    deal = pick_deal("test", MONDAY, STANDARD)
    assert deal.difficulty == "hard"
    assert_needs_no_luck(deal, STANDARD)


def test_the_work_is_bounded_when_no_candidate_keeps_the_promise(monkeypatch):
    monkeypatch.setattr(deals, "_CANDIDATES_A_BATCH", 2000)
    monkeypatch.setattr(deals, "needs_no_luck", lambda deck, rules: False)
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
    assert listed == (listed.number, grade, found.par)
    assert (found.difficulty, found.deck) == (grade, deck_of_number(listed.number))
    assert_needs_no_luck(found, rules)


def test_a_number_that_is_not_proven_has_no_grade():
    assert graded_deal(131882, "standard") is None
    assert grade_number(131882, STANDARD) is None


def test_the_example_on_the_practice_page_is_graded_under_every_rule_set():
    assert all(graded_deal(EXAMPLE_NUMBER, rules.name) for rules in ALL_RULES)


def test_the_package_alone_loads_no_numba():
    check = "import sys, games.solver.practice; print('numba' in sys.modules)"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", check], cwd=root).strip() == b"False"
