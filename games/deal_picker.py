"""Picks a deal and returns its fields as they are stored. It can run as a process of its own."""

import json
import subprocess
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from games.engine import RULE_SETS, Status, replay, write

Picker = Callable[[str, date, str], dict[str, Any]]

# A pick takes a few seconds. This also leaves time to compile the solver on a slow, busy machine.
TIMEOUT_SECONDS = 120


def pick_here(secret: str, day: date, rules: str) -> dict[str, Any]:
    """Pick a deal in this process, and have the engine confirm that its solution wins."""
    # The solver is imported late, since Numba is large and slow to load.
    from games.solver.deals import pick_deal

    picked = pick_deal(secret, day, RULE_SETS[rules])
    if replay(picked.deck, picked.solution, RULE_SETS[rules]).position.status is not Status.WON:
        raise RuntimeError(f"The solution picked for {day} does not win.")
    written = {"rules": rules, "deck": write(picked.deck), "solution": write(picked.solution)}
    return picked._asdict() | written


def pick_in_subprocess(secret: str, day: date, rules: str) -> dict[str, Any]:
    """Pick a deal in a child process, so that a long-lived caller never holds Numba's memory.

    A child that takes too long is killed, and `subprocess.TimeoutExpired` is raised.
    """
    printed = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=json.dumps([secret, day.isoformat(), rules]).encode(),
        cwd=Path(__file__).parents[1],
        timeout=TIMEOUT_SECONDS,
    )
    fields: dict[str, Any] = json.loads(printed)
    return fields


if __name__ == "__main__":
    secret, day, rules = json.load(sys.stdin)
    json.dump(pick_here(secret, date.fromisoformat(day), rules), sys.stdout)
