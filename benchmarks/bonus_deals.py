"""Measures how well a day with bonus deals ranks a mixed field, beside the daily deal alone.

Seven of the twelve players share no code with the picker. The other five are the blind player with
amounts of noise that the picker does not use. A player's strength is their mean score on other
deals: the graded practice deals.
"""

import argparse
import datetime
import time
from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.daily_deals import FIRST_MONDAY, deal_of_day
from benchmarks.independent import CAREFUL, HASTY, ORDINARY, Person
from benchmarks.sampling import mean_and_error
from games.engine import STANDARD, WINNING_SCORE, Deck, Position, deck_of_number
from games.practice_deals import offered_deals
from games.solver._players import BlindPlayer
from games.solver.deals import GRADES, pick_bonus_deals

Player = Callable[[Deck], int]

NOISES = (0.7, 1.0, 1.3, 2.0, 3.0)
PEOPLE = (*CAREFUL[1:4], *ORDINARY[3:], *HASTY[:2])
GAMES_PER_DEAL, MONTHS, DAYS_A_MONTH = 20, 60, 30


def field(random: Random) -> list[Player]:
    def blind(player: BlindPlayer) -> Player:
        return lambda deck: player.play_game(Position.opening(deck, STANDARD))[0]

    def person(player: Person) -> Player:
        return lambda deck: player.play(deck, STANDARD, random)[0]

    return [*(blind(BlindPlayer(STANDARD, noise=n)) for n in NOISES), *map(person, PEOPLE)]


def decks_of_day(number: int) -> list[Deck]:
    daily, started = deal_of_day(number, STANDARD), time.process_time()
    day = FIRST_MONDAY + datetime.timedelta(number)
    deals = [daily, *pick_bonus_deals("benchmark", day, STANDARD, daily.win_rate)]
    rates = " ".join(f"{deal.win_rate:.0%}" for deal in deals)
    print(f"{day}: won {rates}; bonus deals in {time.process_time() - started:.1f} s", flush=True)
    return [deal.deck for deal in deals]


def report(title: str, games: NDArray[np.int64], strength: NDArray[np.float64]) -> None:
    """Simulate months from `games`, which has scores by day, deal, player and game."""
    random, shares, correlations = np.random.default_rng(0), [], []
    days, deals, players, _ = games.shape
    for _ in range(MONTHS):
        attendance, totals = random.uniform(0.6, 1, players), np.zeros(players)
        for day in random.integers(days, size=DAYS_A_MONTH):
            tries = random.integers(GAMES_PER_DEAL, size=(deals, players, 1))
            cleared = np.take_along_axis(games[day], tries, axis=2)[:, :, 0]
            earned = np.cumprod(np.vstack([np.ones(players), cleared[:-1] == WINNING_SCORE]), 0)
            came = random.random(players) < attendance
            score = (cleared * earned).sum(axis=0) * came
            shares.append(np.mean(score[came] == score.max()))
            totals += score
        correlations.append(np.corrcoef(totals.argsort().argsort(), strength.argsort().argsort()))
    order = mean_and_error([each[0, 1] for each in correlations])
    print(f"{title}: {np.mean(shares):.0%} share first place; a month follows strength at {order}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=14, help="of deals to draw the months from")
    days = [decks_of_day(number) for number in range(parser.parse_args().days)]
    players = field(Random(0))
    listed = [deal for grade in GRADES for deal in offered_deals(grade, STANDARD.name)]
    others = [deck_of_number(deal.number) for deal in listed]
    strength = np.array([np.mean([play(deck) for deck in others]) for play in players])

    def scores(deck: Deck) -> list[list[int]]:
        return [[play(deck) for _ in range(GAMES_PER_DEAL)] for play in players]

    games = np.array([[scores(deck) for deck in decks] for decks in days])
    wins = games == WINNING_SCORE
    for name, group in ("strong", wins[:, :, : len(NOISES)]), ("other", wins[:, :, len(NOISES) :]):
        print(f"The {name} players win, deal by deal:", group.mean(axis=(0, 2, 3)).round(2))
    report("The daily deal alone", games[:, :1], strength)
    report("With bonus deals", games, strength)


if __name__ == "__main__":
    main()
