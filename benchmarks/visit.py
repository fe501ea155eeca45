"""What a named player's whole visit costs a web process, against an earlier release.

    python -m benchmarks.visit [COMMIT]

The earlier release is taken from git, and is 1.0 unless another commit is given. Each release runs
in a process of its own, on a new SQLite site with its real settings, and the two take turns so that
a busy machine slows both alike. The figures are medians of processor time.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parents[1]
RELEASE_1_0 = "9fed413"
# The first visits warm the process up, and fill the board's first page.
WARM_UP, VISITS = 50, 40


def main(commit: str) -> None:
    with TemporaryDirectory() as scratch:
        earlier = Path(scratch, "earlier")
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(earlier, filter="data")
        sites = [_start(code, Path(scratch, name)) for name, code in (("a", earlier), ("b", ROOT))]
        visits = [[_visit(site) for site in sites] for _ in range(WARM_UP + VISITS)][WARM_UP:]
        for site in sites:
            site.communicate()
    print(f"{'ms':12}{commit:>10}{'now':>10}{'ratio':>8}")
    for step in visits[0][0]:
        before, now = (1000 * median(each[site][step] for each in visits) for site in (0, 1))
        print(f"{step:12}{before:10.1f}{now:10.1f}{now / before:8.2f}")


def _start(code: Path, data: Path) -> "subprocess.Popen[str]":
    settings = {"DJANGO_SETTINGS_MODULE": "acesup_site.settings", "ACESUP_DATA_DIR": str(data)}
    environment = {name: os.environ[name] for name in ("PATH", "HOME")} | settings
    return subprocess.Popen(
        [sys.executable, "-P", __file__, "--serve"],
        env=environment | {"PYTHONPATH": str(code)},
        # Celery puts the working folder first on the import path.
        cwd=code,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _visit(site: "subprocess.Popen[str]") -> dict[str, float]:
    assert site.stdin and site.stdout
    print(file=site.stdin, flush=True)
    seconds: dict[str, float] = json.loads(site.stdout.readline())
    return seconds


def serve() -> None:
    """Set a site up, and then time one new player's visit for each line of standard input."""
    import django
    import time_machine
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    from django.test import Client

    from common.players.models import Player

    cases = json.loads((ROOT / "tests/data/replays.json").read_text())
    won = next(case for case in cases if case["name"].startswith("48 cleared wins"))
    moves, now = won["moves"].split(), datetime.now(UTC)
    for ago in (1, 0):
        _store_deal(now - timedelta(days=ago), won)
    client = Client()
    for number, _line in enumerate(sys.stdin):
        player = Player.objects.create(username=f"player {number}")
        client.force_login(player)
        with time_machine.travel(now - timedelta(days=1)):
            yesterday = {"moves": moves[: 20 + number % 30], "finish": True}
            played = client.post("/api/v1/deals/today/games/", yesterday, "application/json")
            assert played.status_code == 201, played.content
        # A player's first request of the day renews their session, in either release.
        client.get("/api/v1/me/")
        print(json.dumps(_timed_visit(client, moves)), flush=True)
        client.cookies.clear()


def _store_deal(moment: datetime, won: dict[str, str]) -> None:
    from games.models import Deal
    from games.services import deals

    fields: dict[str, Any] = {"rules": "standard", "seed": "0", "difficulty": "easy", "par": 44}
    if hasattr(deals, "site_series"):
        from games.selectors.deals import times_for

        fields |= {"series": deals.site_series(), **times_for(moment.date())._asdict()}
    Deal.objects.create(date=moment.date(), deck=won["deck"], solution=won["moves"], **fields)


def _timed_visit(client: Any, moves: list[str]) -> dict[str, float]:
    """The front page, a start, a save for each deal, the finish, the result and the board."""
    seconds: dict[str, float] = defaultdict(float)

    def timed(step: str, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        start = time.process_time()
        response = client.generic(
            method, path, json.dumps(body) if body else "", "application/json"
        )
        seconds[step] += time.process_time() - start
        assert response.status_code in (200, 201), (path, response.status_code)
        return response

    first, *later = (index + 1 for index, move in enumerate(moves) if move == "d")
    timed("front page", "GET", "/")
    game = timed("start", "POST", "/api/v1/deals/today/games/", {"moves": moves[:first]}).json()
    saves = f"/api/v1/games/{game['id']}/moves/"
    for end in later:
        timed(f"{len(later)} saves", "PUT", saves, {"moves": moves[:end]})
    timed("finish", "PUT", saves, {"moves": moves})
    timed("result", "GET", f"/games/{game['id']}/result/")
    timed("board", "GET", "/leaderboard/")
    return {**seconds, "whole visit": sum(seconds.values())}


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main(sys.argv[1] if sys.argv[1:] else RELEASE_1_0)
