"""The bank of puzzles that ships with the project, one to a line of `bank.tsv`.

A puzzle's number is its line, and attempts are stored under it. So a line is never removed,
and its position and accepted plays never change. A larger count gives the same lines first:

    python -m games.puzzles.bank --count 3000 > games/puzzles/bank.tsv
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from games.engine import PACK, PILES, STANDARD, Card, Log, Position, Rules, read_log, tokens, write
from games.engine.cards import CARD_OF_TOKEN
from games.puzzles.rating import difficulty_of
from games.puzzles.themes import THEME_OF_REASON, Theme
from games.solver.findings import Mistake
from games.solver.mistakes import explain_mistake
from games.solver.practice import table_key

SEED = "1"
PATH = Path(__file__).with_name("bank.tsv")
# Without a limit, nine puzzles in ten would be about clearing the most.
_MOST_OF_A_THEME = 1200
_FEWEST_TO_DRILL = 100


class BankPuzzle(NamedTuple):
    """A line of the bank. Every field but the number is the text of one column."""

    number: int
    # The percentage of a field of unlike simulated players that misses the puzzle.
    missed_by: str
    # The piles, bottom card first, as `5D KH|AS|7C|2H`.
    piles: str
    # A hexadecimal number with a bit for each card of `PACK` that is still to come.
    unseen: str
    best: str
    tempting: str
    # Plays that are accepted too, with commas between them.
    also_good: str
    theme: str
    # The remaining columns are those of `explain_mistake`.
    worth: str
    kind: str
    action: str
    card: str
    reason: str
    reason_card: str
    reason_count: str
    reason_unseen: str
    reason_other: str

    @property
    def difficulty(self) -> int:
        return difficulty_of(int(self.missed_by))

    @property
    def holds_a_card(self) -> bool:
        """Whether the best play, or the tempting one, leaves a discard untaken."""
        # The simulated players hold a card back only before the last deal.
        if int(self.unseen, 16).bit_count() != len(PILES):
            return False
        start = self.start(STANDARD)
        return any(_after(start, moves).discards() for moves in (self.best, self.tempting))

    def start(self, rules: Rules) -> Position:
        """Return the position to solve. Its stock is in the order of `PACK`."""
        piles = tuple(_cards(pile) for pile in self.piles.split("|"))
        mask = int(self.unseen, 16)
        return Position(rules, piles, tuple(each for n, each in enumerate(PACK) if mask >> n & 1))

    def mistake(self, rules: Rules) -> Mistake:
        """Return the tempting play against the best, in the shape of a review's mistake."""
        start = self.start(rules)
        best, tempting = _after(start, self.best), _after(start, self.tempting)
        # An empty play is written as a dash, so that it differs from no play at all.
        also_good = [_after(start, moves) for moves in self.also_good.split(",") if moves]
        return {
            "moves": self.best.split(),
            "played_moves": self.tempting.split(),
            "worth": float(self.worth),
            "exact": not start.stock,
            "kind": self.kind,
            "action": self.action,
            "card": self.card,
            "reason": {
                "code": self.reason,
                "card": self.reason_card or None,
                "count": int(self.reason_count),
                "unseen": int(self.reason_unseen),
                "other": self.reason_other or None,
            },
            "tables": {
                "played": list(map(tokens, tempting.piles)),
                "better": list(map(tokens, best.piles)),
            },
            "good_tables": sorted(map(table_key, [best, *also_good])),
        }


@cache
def entries() -> list[BankPuzzle]:
    """Return the whole bank, in the order of its numbers."""
    lines = PATH.read_text(encoding="utf-8").splitlines()
    return [BankPuzzle(number, *line.split("\t")) for number, line in enumerate(lines, start=1)]


@cache
def suited_to(rules: Rules) -> list[BankPuzzle]:
    """Return the puzzles that can be set under these rules, which may forbid holding a card."""
    return [each for each in entries() if rules.may_deal_over_discard or not each.holds_a_card]


@cache
def themes_under(rules: Rules) -> list[Theme]:
    """Return the themes that have enough puzzles for a drill under these rules."""
    counts = Counter(each.theme for each in suited_to(rules))
    return [theme for theme in Theme if counts[theme] >= _FEWEST_TO_DRILL]


def entry(number: int) -> BankPuzzle | None:
    return entries()[number - 1] if 1 <= number <= len(entries()) else None


def make_lines(seed: str) -> Iterator[str]:
    """Yield the lines of a bank, without end."""
    # Imported late, since a web process reads the bank and must not load Numba.
    from games.solver.puzzles import candidates, confirmed

    made: Counter[Theme] = Counter()

    def wants(reason: str) -> bool:
        return reason in THEME_OF_REASON and made[THEME_OF_REASON[reason]] < _MOST_OF_A_THEME

    for candidate in candidates(seed, wants):
        if not (checked := confirmed(candidate)):
            continue
        start, explained = candidate.start, candidate.explanation
        theme = THEME_OF_REASON[explained["reason"]["code"]]
        made[theme] += 1
        # Where clearing the most can still be a miss, the theme is the reason for that miss.
        if theme == Theme.CLEAR and checked.greedy_misses:
            miss = explain_mistake(start, checked.greedy_misses[0], candidate.best, checked.worth)
            if miss["reason"]["code"] not in THEME_OF_REASON:
                continue
            theme = THEME_OF_REASON[miss["reason"]["code"]]
        columns = (
            round(100 * checked.missed_by),
            "|".join(map(write, start.piles)),
            f"{sum(1 << PACK.index(card) for card in start.stock):x}",
            write(candidate.best),
            write(candidate.tempting),
            ",".join(write(moves) or "-" for moves in checked.also_good),
            theme,
            f"{checked.worth:.1f}",
            *(explained[name] for name in ("kind", "action", "card")),
            *(explained["reason"][name] for name in ("code", "card", "count", "unseen", "other")),
        )
        yield "\t".join("" if column is None else str(column) for column in columns)


def _cards(written: str) -> tuple[Card, ...]:
    return tuple(CARD_OF_TOKEN[token] for token in written.split())


def _after(start: Position, written: str) -> Position:
    moves: Log = read_log(written.strip("-"))
    return reduce(Position.play, moves, start)


if __name__ == "__main__":
    parser = ArgumentParser(description="Write a bank of puzzles to standard output.")
    parser.add_argument("--seed", default=SEED)
    parser.add_argument("--count", type=int, default=3000)
    arguments = parser.parse_args()
    for made_line in islice(make_lines(arguments.seed), arguments.count):
        print(made_line, flush=True)
