"""The graded practice deals: numbered deals that need no luck, each with its grade and par.

They are listed in a file, so that one is ready at once and is the same on every site. To list deals
for a rule set that has none, which takes a few minutes:

    python -m games.practice_deals RULES >> games/practice_deals.tsv
"""

import csv
import secrets
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.engine import RULE_SETS, STANDARD

_PER_GRADE = 100
# The number that pages give as an example. It is listed for every rule set.
EXAMPLE_NUMBER = 1029607


class GradedDeal(NamedTuple):
    number: int
    difficulty: str
    par: int


def graded_deal(number: int | None, rules: str) -> GradedDeal | None:
    """Return the grade and par of a numbered deal, or None if it is not listed for these rules."""
    return _listed().get((rules, number or 0))


def random_graded_deal(difficulty: str, rules: str = STANDARD.name) -> GradedDeal | None:
    """Return a deal of this grade that needs no luck, or None if the rule set has no list."""
    offered = offered_deals(difficulty, rules)
    return secrets.choice(offered) if offered else None


@cache
def offered_deals(difficulty: str, rules: str) -> list[GradedDeal]:
    """Return the deals of one grade that need no luck."""
    listed = _listed().items()
    return [deal for (name, _), deal in listed if name == rules and deal.difficulty == difficulty]


@cache
def _listed() -> dict[tuple[str, int], GradedDeal]:
    lines = Path(__file__).with_suffix(".tsv").read_text().splitlines()
    return {
        (rules, int(number)): GradedDeal(int(number), grade, int(par))
        for rules, number, grade, par in csv.reader(lines, delimiter="\t")
    }


if __name__ == "__main__":
    # Imported late, since a web process reads the list and must not load Numba.
    from games.solver.deals import pick_numbers

    for number, deal in pick_numbers(RULE_SETS[sys.argv[1]], _PER_GRADE):
        print(sys.argv[1], number, deal.difficulty, deal.par, sep="\t", flush=True)
