"""Whether a month's boards rank strength or attendance, for 30 simulated players."""

import argparse
from datetime import date, timedelta
from random import Random

import numpy as np

from benchmarks.daily_deals import deal_of_day
from benchmarks.sampling import mean_and_error
from games.engine import STANDARD, Position
from games.solver._players import BlindPlayer
from games.solver.skill import measure_skill
from leaderboards.measures import SKILL, History
from leaderboards.periods import period_of
from leaderboards.scorecards import Outcome, Scorecard

PLAYERS, DAYS = 30, 30
MONTH = period_of("month", date(2026, 6, 1))


def rank_correlation(one: list[float], other: list[float]) -> float:
    def ranks(values: list[float]) -> list[float]:
        return [sum(each < value for each in values) + values.count(value) / 2 for value in values]

    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])


def month(number: int) -> list[float]:
    """Correlate accuracy and then cards cleared, each with strength and with days played."""
    random = Random(number)
    deals = [deal_of_day(DAYS * number + day, STANDARD) for day in range(DAYS)]
    # From flawless to very fallible. Attendance is drawn apart from that.
    noises = [4 * index / (PLAYERS - 1) for index in range(PLAYERS)]
    cards = []
    for noise in noises:
        player, card = BlindPlayer(STANDARD, noise=noise), Scorecard()
        attendance = random.uniform(0.6, 1)
        for day, deal in enumerate(deals):
            if random.random() < attendance:
                cleared, moves = player.play_game(Position.opening(deal.deck, STANDARD))
                skill = measure_skill(deal.deck, moves, STANDARD, "benchmark").total
                card = card.with_outcome(MONTH.first + timedelta(day), Outcome.of(cleared, skill))
        cards.append(card)
    standings = [SKILL.standing(MONTH, History(card, {})) for card in cards]
    skill_order = [float(each.score if each else 0) for each in standings]
    cleared_order = [float(card.cleared.total) for card in cards]
    strength, days = [-noise for noise in noises], [float(card.cleared.days) for card in cards]
    return [
        rank_correlation(order, cause)
        for order in (skill_order, cleared_order)
        for cause in (strength, days)
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--months", type=int, default=8)
    months = np.array([month(number) for number in range(parser.parse_args().months)])
    names = [
        f"{order} with {cause}"
        for order in ("Accuracy", "Cleared")
        for cause in ("strength", "days")
    ]
    for name, figures in zip(names, months.T, strict=True):
        print(
            f"{name:24} {mean_and_error(figures)}  from {figures.min():.2f} to {figures.max():.2f}"
        )
