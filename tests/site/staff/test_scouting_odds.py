from random import Random

import pytest

from acesup_site.staff.scouting.odds import RECENT_GAMES, FirstTry, weigh
from benchmarks.scouting import day_flagged

# A usual week's win rates, and the flawless blind player's on such deals.
WEEK = [0.65, 0.65, 0.37, 0.37, 0.37, 0.16, 0.16]
FLAWLESS = [0.89, 0.89, 0.42, 0.42, 0.42, 0.16, 0.16]


def wins(rates):
    return [FirstTry(rate, won=True) for rate in rates]


def losses(rates):
    return [FirstTry(rate, won=False) for rate in rates]


def test_the_odds_are_a_likelihood_ratio_of_the_latest_run():
    evidence = weigh(
        [*wins([0.1]), *losses([0.5]), *wins([0.1, 0.2]), *losses([0.1]), *wins([0.6])]
    )
    assert evidence.odds == pytest.approx((0.95 / 0.13) ** 2 * (0.05 / 0.35) * (0.95 / 0.26))
    assert evidence[1:] == (4, 3, pytest.approx(1.17))
    assert not evidence.is_flagged


@pytest.mark.parametrize("tries", [[], losses(WEEK), losses([0, 1])])
def test_without_wins_there_is_no_evidence(tries):
    assert weigh(tries) == (1, 0, 0, 0)


def test_an_honest_past_does_not_hide_two_weeks_of_scouting():
    evidence = weigh(wins(WEEK * 2) + losses(WEEK * 50))
    assert evidence.is_flagged
    assert evidence.games == evidence.wins == 14


def test_easy_wins_a_freak_win_and_old_wins_flag_nobody():
    assert not weigh(wins([0.85] * 100)).is_flagged
    assert not weigh(wins([0])).is_flagged
    assert not weigh(losses([0.85] * RECENT_GAMES) + wins([0.1] * 100)).is_flagged


def test_in_two_weeks_scouts_are_flagged_and_the_best_honest_players_are_not():
    random = Random(0)
    always = [wins([rate]) for rate in WEEK]
    flawless = [
        [FirstTry(rate, won=game < 100 * share) for game in range(100)]
        for rate, share in zip(WEEK, FLAWLESS, strict=True)
    ]
    scouts = [day_flagged(always, 14, random) <= 14 for _ in range(500)]
    honest = [day_flagged(flawless, 14, random) <= 14 for _ in range(5000)]
    assert sum(scouts) >= 0.95 * 500
    assert sum(honest) <= 5000 / 500


def new_deal(skill, *, won=True):
    return FirstTry(0.1, won, needs_no_luck=True, skill=skill)


def test_on_deals_that_need_no_luck_only_wins_despite_bad_choices_count():
    assert weigh([new_deal(0), new_deal(-1)] * 14) == (1, 0, 0, 0)
    assert weigh([new_deal(-5, won=False)] * 28) == (1, 0, 0, 0)
    assert not weigh([new_deal(-4)] * 4).is_flagged
    assert weigh([new_deal(-4)] * 5).is_flagged


def test_old_and_new_deals_are_each_weighed_in_their_own_way():
    evidence = weigh([new_deal(-4), new_deal(0), new_deal(-4), *wins([0.1])])
    assert evidence.odds == pytest.approx(8 * (0.2 / 0.9) * 8 * (0.95 / 0.13))
    assert evidence[1:3] == (4, 3)
