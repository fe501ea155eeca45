import datetime
import hmac
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest

from games.engine import STANDARD, Position, Status, deck_of_number, deck_of_seed, replay
from games.practice_deals import find_graded_deals, graded_deal
from games.solver._players import FALLIBILITY, BlindPlayer
from games.solver.choice import choose_deal
from games.solver.deals import grade_number, pick_deal, simulated_scores
from games.solver.skill import measure_skill
from tests.solver.support import ALL_RULES, after, wander

MONDAY = datetime.date(2027, 1, 4)


@pytest.fixture(scope="module")
def week():
    return [pick_deal("test", MONDAY + datetime.timedelta(n), STANDARD) for n in range(7)]


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.name)
def test_a_deal_comes_from_the_secret_and_has_a_winning_line(rules):
    deal = pick_deal("test", MONDAY, rules)
    messages = (f"2027-01-04:{rules.name}:{number}".encode() for number in range(100_000))
    assert deal.seed in (hmac.new(b"test", message, "sha256").hexdigest() for message in messages)
    assert deal.deck == deck_of_seed(deal.seed)
    assert replay(deal.deck, deal.solution, rules).position.status is Status.WON


@pytest.mark.slow
def test_the_same_secret_and_date_give_the_same_deal_in_any_thread(week):
    with ThreadPoolExecutor(2) as pool:
        again = pool.map(pick_deal, ["test"] * 2, [MONDAY] * 2, [STANDARD] * 2)
        assert list(again) == [week[0]] * 2


def test_another_secret_or_date_gives_another_deal(week):
    other = pick_deal("another", MONDAY, STANDARD)
    assert len({deal.deck for deal in [*week, other]}) == 8


def test_the_week_gets_harder(week):
    assert [deal.difficulty for deal in week] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    assert week[0].par + week[1].par > week[5].par + week[6].par


def test_careless_play_rarely_wins_and_falls_well_short_of_par(week):
    random = Random(0)
    for deal in week:
        opening = Position.opening(deal.deck, STANDARD)
        scores = np.array([after(opening, wander(opening, random)).cleared for _ in range(100)])
        assert np.mean(scores == 48) <= 0.12
        assert scores.mean() < deal.par - 3


def test_the_released_name_gives_the_released_deal_in_five_fields(week):
    seed, deck, solution, difficulty, par = choose_deal("test", MONDAY, STANDARD)
    assert (seed, deck, solution, difficulty, par) == week[0][:5]
    assert seed == "5240ac441863df5ad0a8fb0d830190707acfde81f770dea25fd239f202995c19"


def test_a_deals_win_rate_follows_from_its_deck_and_fits_its_grade(week):
    rates = [deal.win_rate for deal in week]
    assert rates == [simulated_scores(deal.deck, STANDARD)[48] / 1000 for deal in week]
    assert min(rates[:2]) > 0.45
    assert 0.05 < min(rates[5:]) <= max(rates[5:]) < 0.3


def test_from_par_the_fallible_players_luck_is_about_nil(week):
    player, lucks = BlindPlayer(STANDARD, noise=FALLIBILITY), []
    for deal in week * 30:
        score, moves = player.play_game(Position.opening(deal.deck, STANDARD))
        skill = measure_skill(deal.deck, moves, STANDARD, "key", samples=20).total
        lucks.append(score - deal.par - skill)
    assert abs(np.mean(lucks)) < 1


def test_the_listed_practice_deals_are_what_the_solver_finds_and_can_be_won():
    for found in islice(find_graded_deals(), 4):
        assert graded_deal(found.number, "standard") == found
        solution = grade_number(found.number, STANDARD).solution
        assert (
            replay(deck_of_number(found.number), solution, STANDARD).position.status is Status.WON
        )
        assert graded_deal(found.number, "strict") is None


def test_the_package_alone_loads_no_numba():
    check = "import sys, games.solver.practice; print('numba' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", check], cwd=root).strip() == b"False"
