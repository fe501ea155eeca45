"""Measures the arena. `run` times whole runs, and `landmarks` prints each rule set's landmarks."""

import argparse
import gzip
import json
import os
import time
from math import hypot
from typing import Any

from games.engine import LAST_ROUND, RULE_SETS
from games.kit._entering import _play_table
from games.kit._measuring import measure, total
from games.kit._players import BUILT_IN

LANDMARK_DEALS = range(1, 5001)


def landmarks() -> None:
    for rules in RULE_SETS.values():
        games = measure(list(BUILT_IN), rules, LANDMARK_DEALS, jobs=None)
        totals = (
            f"{name!r}: {tuple(total(each))}," for name, each in zip(BUILT_IN, games, strict=True)
        )
        print(f"{rules.name}: landmarks={{{' '.join(totals)}}},", flush=True)


def run() -> None:
    """Enter each built-in player on a scratch database, and print the processor time it took."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.core.management import call_command

    from games.analysis.skill import load_solver

    call_command("migrate", verbosity=0)
    load_solver()
    results = {name: _one_run(name) for name in BUILT_IN}
    blind, sensible = results["blind"], results["sensible"]
    lead, error = blind["adjusted"] - sensible["adjusted"], hypot(blind["error"], sensible["error"])
    print(f"blind leads sensible by {lead:.3f} cards, or {lead / error:.1f} standard errors")


def _one_run(name: str) -> Any:
    from django.test import Client

    from acesup_site.accounts.services import new_token, sign_up
    from games.arena.models import RunLog
    from games.arena.scoring import score_runs

    token = new_token(sign_up(name, "four aces and no kings", bot=True, viewer=None))
    client = Client(headers={"Authorization": f"Token {token}", "Accept-Encoding": "gzip"})
    web, turns, sizes = [], [], []

    def call(method: str, path: str, **body: Any) -> Any:
        started = time.process_time()
        response = client.generic(
            method, f"/api/v1/arena/{path}", json.dumps(body), "application/json"
        )
        web.append(time.process_time() - started)
        sizes.append(len(json.dumps(body)))
        is_packed = "Content-Encoding" in response
        return json.loads(gzip.decompress(response.content) if is_packed else response.content)

    sent: list[tuple[str, list[str]]] = []
    state, playing = call("POST", "runs/"), 0.0
    while state["status"] == "playing":
        started = time.process_time()
        moves = [_play_table(name, "standard", each) for each in enumerate(state["tables"])]
        playing += time.process_time() - started
        sent.append((f"runs/{state['id']}/rounds/{state['round']}/", moves))
        state = call("PUT", sent[-1][0], moves=moves)
        if state.get("round") == LAST_ROUND:
            # This is the costliest round to send again: the latest that is not simply read back.
            call("PUT", sent[-2][0], moves=sent[-2][1])
            print(f"{name}: round 11 took {web[-2]:.2f} s, and round 10 again {web.pop():.2f} s")
    more = True
    while more:
        started = time.process_time()
        more = score_runs()
        turns.append(time.process_time() - started)
    log = RunLog.objects.get(pk=state["id"])
    result = Client().get(f"/api/v1/arena/runs/{state['id']}/").json()
    print(
        f"{name}: {result['adjusted']} ± {result['error']}; bot {playing:.1f} s;"
        f" web {sum(web):.2f} s in {len(web)} requests ({sum(web) / playing:.2f} of the bot's),"
        f" largest body {max(sizes) // 1000} kB; worker {sum(turns):.2f} s"
        f" ({sum(turns) / playing:.2f} of the bot's), longest turn {max(turns):.2f} s;"
        f" stored {len(log.decks + log.moves + log.piles) // 1000} kB"
    )
    return result


if __name__ == "__main__":
    commands = {"run": run, "landmarks": landmarks}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", choices=commands, default="run")
    commands[parser.parse_args().command]()
