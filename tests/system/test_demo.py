import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from games.engine import STANDARD, deck_of_seed, read_deck, read_log, replay
from tests.support.processes import ROOT, Site, free_port, is_listening, wait_for

pytestmark = pytest.mark.slow


def test_make_demo_serves_a_past_of_its_own_and_leaves_nothing(tmp_path, stack):
    real, output, port = tmp_path / "real", tmp_path / "output", free_port()
    real.mkdir()
    make = ["make", "--assume-old=.venv/run.stamp", f"BIN={Path(sys.executable).parent}"]
    variables = Site(real, DATABASE_URL=f"sqlite:///{real}/real", ACESUP_ACCESS="private")
    demo = subprocess.Popen(
        [*make, "demo", f"ARGS=--days 4 --port {port}"],
        cwd=ROOT,
        env=variables.environment,
        stdout=stack.enter_context(output.open("w")),
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    stack.enter_context(demo)
    stack.callback(demo.terminate)
    wait_for(lambda: " is at http" in output.read_text() or demo.poll() is not None, 400)
    printed = output.read_text()
    assert demo.poll() is None, printed
    assert "5/5" in printed
    folder = Path(re.search(r"demo in (.+), which", printed)[1])
    url = re.search(r" is at (\S+)", printed)[1]
    account = re.search(r'"(?P<username>.+)", with the password (?P<password>\w+)', printed)
    token = requests.post(f"{url}api/v1/tokens/", json=account.groupdict()).json()["token"]

    def get(path):
        return requests.get(f"{url}api/v1/{path}", headers={"Authorization": f"Token {token}"})

    assert "players and games are simulated" in requests.get(url).text
    rows = get("leaderboards/all/").json()["results"]
    assert {"simulated" in row["player"].lower() for row in rows} == {True}
    assert any(row["bonus"] for row in rows)
    [league] = get("leagues/").json()["results"]
    seasons = get(f"leagues/{league['id']}/seasons/").json()["results"]
    titles = {(season["status"], bool(season["champions"])) for season in seasons}
    assert titles == {("finished", True), ("running", False)}
    game = get("games/").json()["results"][0]
    assert game["skill"] is not None
    wait_for(lambda: get(f"games/{game['id']}/review/").status_code == 200, 300)

    site = Site(folder)
    for seed, deck, solution in site.query("SELECT seed, deck, solution FROM games_deal"):
        assert deck_of_seed(seed) == read_deck(deck)
        assert replay(read_deck(deck), read_log(solution), STANDARD).position.cleared == 48
    site.run("audit")
    refused = site.run("demo", check=False)
    assert (refused.returncode, "has players" in refused.stderr) == (1, True)

    # As with Ctrl-C, the site gets this signal as well as the one that `make` passes on.
    os.killpg(demo.pid, signal.SIGTERM)
    demo.wait()
    assert not is_listening(port)
    assert not folder.exists()
    assert not list(real.iterdir())


def test_a_demo_that_is_killed_stores_no_player(new_site):
    site = new_site()
    command = [*site.program, "demo"]
    with subprocess.Popen(command, env=site.environment, stderr=subprocess.PIPE, text=True) as demo:
        has_played_a_day = any(" 1/31" in line for line in demo.stderr)
        demo.kill()
    assert has_played_a_day
    assert site.query("SELECT username FROM accounts_player") == []
