"""A deal's stored fields, from the solver. No Django, so that it can run as a short process."""

import json
import subprocess
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from games.engine import RULE_SETS, Status, replay, write

Picker = Callable[[str, date, str], dict[str, Any]]


def pick_here(secret: str, day: date, rules: str) -> dict[str, Any]:
    # Imported late: Numba is large, and slow to load.
    from games.solver.deals import pick_deal

    picked = pick_deal(secret, day, RULE_SETS[rules])
    if replay(picked.deck, picked.solution, RULE_SETS[rules]).position.status is not Status.WON:
        raise RuntimeError(f"The solution picked for {day} does not win.")
    written = {"rules": rules, "deck": write(picked.deck), "solution": write(picked.solution)}
    return picked._asdict() | written


def pick_in_subprocess(secret: str, day: date, rules: str) -> dict[str, Any]:
    """For a process that stays, and would otherwise hold Numba's memory for good."""
    printed = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=json.dumps([secret, day.isoformat(), rules]).encode(),
        cwd=Path(__file__).parents[1],
    )
    fields: dict[str, Any] = json.loads(printed)
    return fields


if __name__ == "__main__":
    secret, day, rules = json.load(sys.stdin)
    json.dump(pick_here(secret, date.fromisoformat(day), rules), sys.stdout)
