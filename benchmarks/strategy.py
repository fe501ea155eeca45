"""Measures what each habit is worth, with two players that differ in it on the same deals."""

import argparse
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.habits import (
    CARELESS,
    KING,
    SENSIBLE,
    Accepts,
    Habits,
    clears,
    hard_to_beat,
    is_ace,
    is_king,
    rank,
    top_card,
    unseen_higher,
    unseen_lower,
)
from benchmarks.sampling import cards_and_wins, mean_and_error, random_decks
from games.engine import PILES, STANDARD, STRICT, WINNING_SCORE, Move, Position, Rules
from games.solver._players import BlindPlayer

Player = Habits | Rules


def one_discard_in_ten_missed(position: Position, move: Move) -> bool:
    # The seed makes a discard that is missed once stay missed until the next deal.
    seed = f"{position.piles[move.source]}{position.stock[0]}{len(position.stock)}"
    return move.kind != "x" or Random(seed).random() >= 0.1


def high_cards_held(position: Position, move: Move) -> bool:
    card = top_card(position, move)
    return move.kind != "x" or card.rank < KING - 2 or not unseen_lower(position, card)


def held_for_the_last_deal(position: Position, move: Move) -> bool:
    if move.kind != "x" or len(position.stock) > len(PILES):
        return True
    card = top_card(position, move)
    return not (unseen_lower(position, card) and unseen_higher(position, card))


def gaps_left_empty(position: Position, move: Move) -> bool:
    return move.kind != "m"


def idle_moves_skipped(position: Position, move: Move) -> bool:
    return move.kind != "m" or is_ace(position, move) or clears(position, move) > position.cleared


def gap_kept_for_an_ace(position: Position, move: Move) -> bool:
    aces_are_likely = 10 * sum(card.is_ace for card in position.stock) >= len(position.stock)
    return not aces_are_likely or idle_moves_skipped(position, move)


def lone_aces_left_covered(position: Position, move: Move) -> bool:
    if move.kind != "m" or not all(card.is_ace for card in position.piles[move.source][:-1]):
        return True
    return clears(position, move) > position.cleared


def last_open_pile_kept(position: Position, move: Move) -> bool:
    closed = sum(pile[0].is_ace for pile in position.piles if pile)
    if move.kind != "m" or not is_ace(position, move) or closed < len(PILES) - 1:
        return True
    return clears(position, move) > position.cleared


def sensible_but(accepts: Accepts) -> Habits:
    return SENSIBLE._replace(accepts=accepts)


UNCOVERING = Habits((clears,))
THEN_ACES = Habits((clears, is_ace))

# Each row is a habit, a player with it and a player without it.
# A rule set in place of a player means the blind player under those rules.
COMPARISONS: list[tuple[str, Player, Player]] = [
    ("aces first into gaps, against at random", Habits((is_ace,)), CARELESS),
    ("the move that clears most, against at random", UNCOVERING, CARELESS),
    ("aces when moves clear equally", THEN_ACES, UNCOVERING),
    ("clearing before aces, against aces before clearing", THEN_ACES, Habits((is_ace, clears))),
    ("kings next after aces", Habits((clears, is_ace, is_king)), THEN_ACES),
    ("the highest card next after aces", SENSIBLE, THEN_ACES),
    ("counting unseen higher cards", Habits((clears, is_ace, hard_to_beat, rank)), SENSIBLE),
    ("missing one discard in ten", sensible_but(one_discard_in_ten_missed), SENSIBLE),
    ("holding back jacks, queens and kings", sensible_but(high_cards_held), SENSIBLE),
    ("holding back between two of the last four", sensible_but(held_for_the_last_deal), SENSIBLE),
    ("holding back before the last deal, counted exactly", STANDARD, STRICT),
    ("leaving every gap empty", sensible_but(gaps_left_empty), SENSIBLE),
    ("leaving a gap but for an ace or a discard", sensible_but(idle_moves_skipped), SENSIBLE),
    ("the same, while 1 in 10 unseen is an ace", sensible_but(gap_kept_for_an_ace), SENSIBLE),
    ("keeping a gap, not uncovering only aces", sensible_but(lone_aces_left_covered), SENSIBLE),
    ("keeping a gap, not closing the last pile", sensible_but(last_open_pile_kept), SENSIBLE),
    ("sensible, against careless", SENSIBLE, CARELESS),
    ("the blind player, against sensible", STANDARD, SENSIBLE),
]


@cache
def scores(player: Player, deals: int) -> NDArray[np.int64]:
    decks = random_decks(deals)
    if isinstance(player, Habits):
        return np.array([player.play(deck, STANDARD, Random(str(deck)))[0] for deck in decks])
    blind = BlindPlayer(player)
    return np.array([blind.play_game(Position.opening(deck, player))[0] for deck in decks])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50_000)
    parser.add_argument("--only", default="", help="compare only habits whose name has this text")
    arguments = parser.parse_args()
    deals = arguments.deals
    if not arguments.only:
        print(f"careless: {cards_and_wins(scores(CARELESS, deals))}")
    print(f"sensible: {cards_and_wins(scores(SENSIBLE, deals))}")
    for habit, player, rival in COMPARISONS:
        if arguments.only not in habit:
            continue
        own, other = scores(player, deals), scores(rival, deals)
        wins = f"{np.mean(other == WINNING_SCORE):.2%} to {np.mean(own == WINNING_SCORE):.2%}"
        print(f"{habit}: {mean_and_error(own - other, '+.2f')} cards, wins {wins}", flush=True)


if __name__ == "__main__":
    main()
