import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.processes import is_alive, wait_for
from tests.system.players import Player

pytestmark = pytest.mark.slow

WITHOUT_TWO_DEALS = """
from datetime import timedelta
from games.selectors.deals import today
print(Deal.objects.filter(series="daily")
    .exclude(date__range=(today() - timedelta(7), today() - timedelta(1)))
    .exclude(date__range=(today() + timedelta(2), today() + timedelta(6))).delete())
"""


@pytest.mark.parametrize("setup", ["small", "large"])
def test_a_new_site_gets_its_deals_from_a_real_worker_and_stops_cleanly(new_site, setup):
    # Picking a deal takes seconds, so only the small site makes all 14. The large one makes today's
    # as it starts, and tomorrow's in its worker.
    site = new_site(setup, seeded=setup == "large")
    if setup == "large":
        site.python(WITHOUT_TWO_DEALS)
    server = site.serve()
    assert f"{site.url}/" in site.output
    wait_for(lambda: len(requests.get(f"{site.url}/api/v1/deals/").json()["results"]) >= 8, 300)
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok")
    assert requests.get(f"{site.url}/readyz").json()["deals_ready"] == 7

    player = Player(site, "ada")
    game = player.finished_game()
    wait_for(lambda: player.review(game).status_code == 200, 300)
    assert "Traceback" not in requests.get(f"{site.url}/nothing/").text

    def holds_numba(marked):
        maps = [each.path for process in site.processes(marked) for each in process.memory_maps()]
        return any("llvmlite" in path for path in maps)

    parts = ("--queues=analysis", "--queues=daily", "serving.web")
    assert list(map(holds_numba, parts)) == [True, False, False]

    assert not list(site.folder.glob("celerybeat*"))
    children = site.processes()
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert not any(map(is_alive, children))
    assert site.output.splitlines()[2:] == ["Stopped."]


def test_a_busy_port_gets_one_line(new_site):
    site = new_site(seeded=False)
    # As another copy of the web server would hold it.
    with socket.create_server(("127.0.0.1", site.port), reuse_port=True):
        refused = site.run("serve", f"--port={site.port}", check=False)
    assert refused.returncode == 1
    [line] = (refused.stdout + refused.stderr).splitlines()
    assert f"Port {site.port} is in use" in line


def test_limits_and_metrics_hold_across_processes(new_site):
    site = new_site(WEB_CONCURRENCY="3", ACESUP_METRICS_TOKEN="scraper", LOG_LEVEL="info")
    site.serve("--only=web")
    player = Player(site, "ada")

    def guess(number):
        body = {"username": "ada", "password": "a wrong guess"}
        forged = {"X-Forwarded-For": f"127.0.1.{number}"}
        return requests.post(f"{player.api}tokens/", json=body, headers=forged).status_code

    # All the guesses must fall in one five-minute window.
    wait_for(lambda: time.time() % 300 < 270)
    with ThreadPoolExecutor(10) as pool:
        assert sorted(pool.map(guess, range(40))) == [401] * 10 + [429] * 30
    metrics = requests.get(f"{site.url}/metrics", headers={"Authorization": "Bearer scraper"}).text
    counts = re.findall(r'seconds_count\{route="api-tokens".*\} (\S+)', metrics)
    assert sum(map(float, counts)) == 40
    assert '"route": "api-tokens"' in site.output
    assert player.headers["Authorization"].split()[1] not in site.output


def test_two_first_commands_at_once_make_one_set_of_deals(new_site):
    site = new_site(seeded=False)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: site.run("make_deals", "--days=2"), range(2)))
    assert site.python("print(Deal.objects.count())") == "2"
