"""Measures how soon a player who scouts is flagged, and how often an honest one is."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import numpy as np

from acesup_site.staff.scouting.odds import RECENT_GAMES, FirstTry, weigh
from benchmarks.daily_deals import deal_of_day
from benchmarks.independent import CAREFUL, HASTY, ORDINARY, Person
from games.engine import RULE_SETS, STANDARD, WINNING_SCORE, Log, Position, Rules
from games.solver._players import BlindPlayer
from games.solver.best import solve
from games.solver.deals import PickedDeal
from games.solver.skill import measure_skill

# A player gives its score and its moves on a deal.
Player = Callable[[PickedDeal], tuple[int, Log]]

# The blind player's `noise`: with none it is flawless.
NOISES = (0, 1.5, 3)
GAMES_PER_DEAL = 5


def day_flagged(games: Sequence[Sequence[FirstTry]], days: int, random: Random) -> float:
    """Return the day on which a player is first flagged, or infinity.

    `games` holds some games of the player's for each deal of whole weeks. Each day draws one game
    on a deal of its weekday.
    """
    tries: list[FirstTry] = []
    first = random.randrange(7)
    for day in range(days):
        deal = random.randrange((first + day) % 7, len(games), 7)
        tries = [random.choice(games[deal]), *tries[:RECENT_GAMES]]
        # Only such a win can raise the odds.
        if tries[0].is_against_the_odds and weigh(tries).is_flagged:
            return day + 1
    return np.inf


def honest_players(rules: Rules, random: Random) -> dict[str, Player]:
    def blind(player: BlindPlayer, deal: PickedDeal) -> tuple[int, Log]:
        return player.play_game(Position.opening(deal.deck, rules))

    def one_of(people: Sequence[Person], deal: PickedDeal) -> tuple[int, Log]:
        return random.choice(people).play(deal.deck, rules, random)

    kinds = {"careful": CAREFUL, "ordinary": ORDINARY, "hasty": HASTY}
    return {
        **{f"blind, noise {n}": partial(blind, BlindPlayer(rules, noise=n)) for n in NOISES},
        **{name: partial(one_of, people) for name, people in kinds.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=10, help="of daily deals to draw from")
    parser.add_argument("--players", type=int, default=2000, help="of each kind")
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules, random = RULE_SETS[arguments.rules], Random(0)
    deals = [deal_of_day(day, rules) for day in range(7 * arguments.weeks)]

    def first_try(player: Player, deal: PickedDeal) -> FirstTry:
        score, moves = player(deal)
        won = score == WINNING_SCORE
        skill = measure_skill(deal.deck, moves, rules, "benchmark").total if won else 0
        return FirstTry(deal.win_rate, won, needs_no_luck=True, skill=skill)

    def solver(deal: PickedDeal) -> tuple[int, Log]:
        score, _, moves = solve(Position.opening(deal.deck, rules))
        return score, moves

    def report(name: str, games: list[list[FirstTry]], spans: tuple[int, int]) -> None:
        days = np.array([day_flagged(games, spans[1], random) for _ in range(arguments.players)])
        shares = ", ".join(f"{np.mean(days <= span):.2%} within {span} days" for span in spans)
        wins = np.mean([game.is_against_the_odds for each in games for game in each])
        print(f"{name}, {wins:.1%} won against the odds: flagged {shares}", flush=True)

    scouted = [first_try(solver, deal) for deal in deals]
    report("scout", [[game] for game in scouted], (14, 28))
    slipping = [[game] * 9 + [game._replace(won=False)] for game in scouted]
    report("scout who loses one game in ten", slipping, (14, 28))
    for name, player in honest_players(rules, random).items():
        games = [[first_try(player, deal) for _ in range(GAMES_PER_DEAL)] for deal in deals]
        report(name, games, (14, 365))


if __name__ == "__main__":
    main()
