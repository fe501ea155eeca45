"""The numbered deals that sensible play can win under standard rules, with their grades.

They are listed in a file, so that one is ready at once and is the same on every site. To make it:

    python -m games.practice_deals > games/practice_deals.tsv
"""

import csv
import secrets
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from games.engine import STANDARD

_PER_GRADE = 500
_GRADES = 3


class GradedDeal(NamedTuple):
    number: int
    difficulty: str
    par: int


def graded_deal(number: int | None, rules: str) -> GradedDeal | None:
    return _listed().get(number or 0) if rules == STANDARD.name else None


def random_graded_deal(difficulty: str) -> GradedDeal:
    return secrets.choice([deal for deal in _listed().values() if deal.difficulty == difficulty])


def find_graded_deals() -> Iterator[GradedDeal]:
    from games.solver.deals import grade_number

    found: Counter[str] = Counter()
    numbers = count(1)
    while found.total() < _GRADES * _PER_GRADE:
        deal = grade_number(number := next(numbers), STANDARD)
        if deal and found[deal.difficulty] < _PER_GRADE:
            found[deal.difficulty] += 1
            yield GradedDeal(number, deal.difficulty, deal.par)


@cache
def _listed() -> dict[int, GradedDeal]:
    lines = Path(__file__).with_suffix(".tsv").read_text().splitlines()
    rows = csv.reader(lines, delimiter="\t")
    return {int(number): GradedDeal(int(number), grade, int(par)) for number, grade, par in rows}


if __name__ == "__main__":
    for each in find_graded_deals():
        print(*each, sep="\t")
