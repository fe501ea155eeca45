"""Picks deals and returns their fields as they are stored. It can run as a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from games.engine import RULE_SETS, Status, replay, write

if TYPE_CHECKING:
    from games.solver.deals import PickedDeal

Fields = dict[str, Any]
Picker = Callable[[str, date, str], Fields]
BonusPicker = Callable[[str, date, str, float], list[Fields]]

# A pick takes a few seconds. This also leaves time to compile the solver on a slow, busy machine.
TIMEOUT_SECONDS = 120
# A day's bonus deals take up to 20 seconds together.
BONUS_TIMEOUT_SECONDS = 600


def pick_here(secret: str, day: date, rules: str) -> Fields:
    """Pick a daily deal in this process."""
    # The solver is imported late, since Numba is large and slow to load.
    from games.solver.deals import pick_deal

    return _fields_of(pick_deal(secret, day, RULE_SETS[rules]), rules)


def pick_bonus_here(secret: str, day: date, rules: str, daily_win_rate: float) -> list[Fields]:
    """Pick a day's bonus deals in this process, in the order of play."""
    from games.solver.deals import pick_bonus_deals

    picked = pick_bonus_deals(secret, day, RULE_SETS[rules], daily_win_rate)
    return [_fields_of(each, rules) for each in picked]


def pick_fresh_here(secret: str, day: date, rules: str) -> Fields:
    """Pick a deal for a room in this process. Only the secret decides it, so that must be new."""
    from games.solver.deals import pick_fresh_deal

    return _fields_of(pick_fresh_deal(secret, RULE_SETS[rules]), rules)


def _fields_of(picked: "PickedDeal", rules: str) -> Fields:
    """Write a deal's fields, once the engine has confirmed that its solution wins."""
    if replay(picked.deck, picked.solution, RULE_SETS[rules]).position.status is not Status.WON:
        raise RuntimeError("The solution of a picked deal does not win.")
    written = {"rules": rules, "deck": write(picked.deck), "solution": write(picked.solution)}
    return picked._asdict() | written


def _in_subprocess(pick: Callable[..., Any], *arguments: object) -> Any:
    """Run a picker in a child process, so that a long-lived caller never holds Numba's memory.

    A child that takes too long is killed, and `subprocess.TimeoutExpired` is raised.
    """
    printed = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=json.dumps([pick.__name__, *arguments], default=str).encode(),
        cwd=Path(__file__).parents[1],
        timeout=BONUS_TIMEOUT_SECONDS if pick is pick_bonus_here else TIMEOUT_SECONDS,
    )
    return json.loads(printed)


pick_in_subprocess: Picker = partial(_in_subprocess, pick_here)
pick_bonus_in_subprocess: BonusPicker = partial(_in_subprocess, pick_bonus_here)
pick_fresh_in_subprocess: Picker = partial(_in_subprocess, pick_fresh_here)

if __name__ == "__main__":
    name, secret, day, *others = json.load(sys.stdin)
    if name == pick_fresh_here.__name__:
        # Moves, marks and daily deals come before a room's spare deal.
        os.nice(5)
    json.dump(globals()[name](secret, date.fromisoformat(day), *others), sys.stdout)
