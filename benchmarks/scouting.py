"""How soon a player who scouts every deal is flagged, and how often an honest one is."""

import argparse
from collections.abc import Sequence
from random import Random

import numpy as np

from benchmarks.daily_deals import deal_of_day
from benchmarks.habits import SENSIBLE
from games.engine import RULE_SETS, STANDARD, WINNING_SCORE, Deck, Position, Rules
from games.solver._players import BlindPlayer
from leaderboards.scouting.odds import RECENT_GAMES, FirstTry, weigh

# The blind player's `noise`: with none it is flawless.
NOISES = (0, 0.2, 0.5, 1.5, 3)
SCOUTS_WIN = (1, 0.97, 0.9)
GAMES_PER_DEAL = 200
SENSIBLE_GAMES_PER_DEAL = 10


def blind_win_rate(deck: Deck, rules: Rules, noise: float) -> float:
    player, opening = BlindPlayer(rules, noise=noise), Position.opening(deck, rules)
    scores = [player.play_game(opening)[0] for _ in range(GAMES_PER_DEAL)]
    return scores.count(WINNING_SCORE) / len(scores)


def sensible_win_rate(deck: Deck, rules: Rules) -> float:
    random = Random(0)
    scores = [SENSIBLE.play(deck, rules, random)[0] for _ in range(SENSIBLE_GAMES_PER_DEAL)]
    return scores.count(WINNING_SCORE) / len(scores)


def day_flagged(rates: Sequence[float], wins: Sequence[float], days: int, random: Random) -> float:
    """One player's days, each a random one of its weekday's deals, which they win by `wins`."""
    tries: list[FirstTry] = []
    first = random.randrange(7)
    for day in range(days):
        deal = random.randrange((first + day) % 7, len(rates), 7)
        tries = [FirstTry(rates[deal], random.random() < wins[deal]), *tries[:RECENT_GAMES]]
        # Only a win can raise the odds.
        if tries[0].won and weigh(tries).is_flagged:
            return day + 1
    return np.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=30, help="of daily deals to draw from")
    parser.add_argument("--players", type=int, default=2000, help="of each kind")
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules, random = RULE_SETS[arguments.rules], Random(0)
    deals = [deal_of_day(day, rules) for day in range(7 * arguments.weeks)]
    rates = [deal.win_rate for deal in deals]

    def report(name: str, wins: Sequence[float], spans: tuple[int, int]) -> None:
        days = np.array(
            [day_flagged(rates, wins, spans[1], random) for _ in range(arguments.players)]
        )
        shares = ", ".join(f"{np.mean(days <= span):.2%} within {span} days" for span in spans)
        print(f"{name}, winning {np.mean(wins):.0%}: flagged {shares}", flush=True)

    for share in SCOUTS_WIN:
        report("scout", [share] * len(deals), (14, 28))
    for noise in NOISES:
        wins = [blind_win_rate(deal.deck, rules, noise) for deal in deals]
        report(f"blind with noise {noise}", wins, (14, 365))
    report("sensible", [sensible_win_rate(deal.deck, rules) for deal in deals], (14, 365))


if __name__ == "__main__":
    main()
