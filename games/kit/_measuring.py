"""Measures bots on numbered deals, with no site."""

import random
import shlex
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from math import ceil

from tqdm import tqdm

from games.engine import Log, Rules, deck_of_number
from games.kit._cores import on_cores
from games.kit._playing import KitError, load_bot, play_game
from games.kit.scoring import SURE_ERRORS, Totals, score_game

# With fewer deals than this, the standard error is itself too unsure to compare two bots by.
_LEAST_TO_COMPARE = 100


def play_numbered(name: str, rules: Rules, number: int) -> Log:
    bot = load_bot(name)
    random.seed(number)
    try:
        return play_game(bot, deck_of_number(number), rules, f"Deal {number}")
    except KitError as error:
        again = f"{shlex.quote(name)} --rules {rules.name} --first {number} --deals 1 --jobs 1"
        raise KitError(f"{error}\n\nTo see it again: acesup-bot measure {again}") from None


def _score(names: Sequence[str], rules: Rules, number: int) -> list[Totals]:
    logs = [play_numbered(name, rules, number) for name in names]
    return [score_game(deck_of_number(number), log, rules, f"kit {number}")[0] for log in logs]


def measure(
    names: Sequence[str], rules: Rules, numbers: range, jobs: int | None
) -> list[tuple[Totals, ...]]:
    """Play the deals with each bot, and return each bot's totals deal by deal."""
    # The first deal is played in this process. A broken bot then fails at once, and the solver is
    # compiled once and not on each core.
    for name in names:
        play_numbered(name, rules, numbers[0])
    with tqdm(
        total=len(numbers), unit="deal", desc="Loading the solver", disable=None, leave=False
    ) as progress:
        games = [_score(names, rules, numbers[0])]
        progress.set_description("Playing")
        progress.reset()
        progress.update()
        with on_cores(jobs) as each:
            for game in each(partial(_score, names, rules), numbers[1:]):
                games.append(game)
                progress.update()
    return list(zip(*games, strict=True))


def total(games: Sequence[Totals]) -> Totals:
    return reduce(Totals.plus, games)


def report(names: Sequence[str], games: Sequence[Sequence[Totals]], rules: Rules) -> Iterator[str]:
    for name, totals in zip(names, map(total, games), strict=True):
        error = totals.error if totals.games > 1 else None
        figures = totals.adjusted(rules.name), error, totals.mean_cleared, totals.wins
        yield f"{name}: {describe(*figures, totals.games)}"
    if len(names) == 2 and len(games[0]) > 1:
        yield _verdict(names, difference(*games))


def describe(adjusted: float, error: float | None, cleared: float, wins: int, games: int) -> str:
    spread = "" if error is None else f" ± {error:.3f}"
    return (
        f"{adjusted:.3f}{spread} cards with luck removed"
        f" (plain mean {cleared:.2f}, won {wins:,} of {games:,})"
    )


def difference(first: Sequence[Totals], second: Sequence[Totals]) -> Totals:
    """Return the totals of two bots' differences in skill, deal by deal, which cancels noise."""
    pairs = zip(first, second, strict=True)
    return total([Totals.of_game(0, (one.skill - other.skill) / 100) for one, other in pairs])


def _verdict(names: Sequence[str], gap: Totals) -> str:
    if not gap.skill:
        return "The two are level on these deals."
    lead = abs(gap.mean_skill)
    ahead = f"{names[gap.skill < 0]} is ahead by {lead:.3f} ± {gap.error:.3f} cards."
    if gap.games < _LEAST_TO_COMPARE:
        return f"{ahead} It takes at least {_LEAST_TO_COMPARE} deals to tell if that is real."
    if lead > SURE_ERRORS * gap.error:
        return f"{ahead} The difference is real: it is over {SURE_ERRORS} standard errors."
    needed = 100 * ceil(gap.games * ((SURE_ERRORS + 1) * gap.error / lead) ** 2 / 100)
    return (
        f"{ahead} That could be chance: a lead of this size takes about {needed:,} deals to show."
    )
