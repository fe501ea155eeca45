"""Release 1.0's names for `games.solver.deals`."""

import datetime
from typing import NamedTuple

from games.engine import Deck, Log, Rules
from games.solver.deals import pick_deal

__all__ = ["ChosenDeal", "choose_deal"]


class ChosenDeal(NamedTuple):
    """A `PickedDeal` without its simulated scores, for callers that unpack five fields."""

    seed: str
    deck: Deck
    solution: Log
    difficulty: str
    par: int


def choose_deal(secret: str, day: datetime.date, rules: Rules) -> ChosenDeal:
    deal = pick_deal(secret, day, rules)
    return ChosenDeal(deal.seed, deal.deck, deal.solution, deal.difficulty, deal.par)
