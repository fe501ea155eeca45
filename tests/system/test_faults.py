"""Real processes are broken under load, and what players were told is compared with the store."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
import requests

from games.engine import STANDARD, Position, read_deck, write
from tests.games.solver.support import wander
from tests.support.processes import is_alive, wait_for
from tests.system.players import Player, under_load

pytestmark = pytest.mark.slow


def test_killing_web_processes(site):
    with under_load(site) as crowd:
        # A process that answers requests is replaced while the other goes on.
        before = site.processes("serving.web")
        before[-1].kill()
        wait_for(lambda: set(site.processes("serving.web")) - set(before))
        crowd.plays_on()
        outages = crowd.outages
        before[0].kill()
        wait_for(lambda: crowd.outages > outages)
    assert site.output.count("The web process ended") == 1


def test_killing_serve_itself_leaves_no_orphans(site):
    with under_load(site):
        children = site.processes()
        site.servers.pop().kill()
        wait_for(lambda: not any(map(is_alive, children)))
        site.serve()
    assert len(children) >= 5


def test_a_child_that_keeps_dying_stops_the_site_with_a_message(new_site):
    site = new_site()
    server = site.serve("--only=beat", wait=False)

    def kill_beat():
        for beat in site.processes("child.py"):
            with suppress(psutil.NoSuchProcess):
                beat.kill()
        return server.poll()

    assert wait_for(kill_beat) == 1
    assert "The beat process died 5 times in a minute" in site.output


def test_killing_a_worker_in_the_middle_of_a_review(site):
    player = Player(site, "ada")
    [worker] = site.processes("--queues=analysis")

    def stop_in_a_review():
        """The game whose review the stopped worker holds. None if it was done between looks."""
        game = player.finished_game(deals=12)
        assert player.review(game).status_code == 202
        reviewed = "SELECT count(*) FROM games_review WHERE findings IS NOT NULL"
        deadline, before = time.monotonic() + 300, site.query(reviewed)
        while time.monotonic() < deadline:
            worker.suspend()
            is_done = site.query(reviewed) != before
            if not is_done and site.query("SELECT 1 FROM work_claim WHERE job = 'reviews'"):
                return game
            worker.resume()
            if is_done:
                break
            time.sleep(0.01)
        return None

    with under_load(site):
        game = wait_for(stop_in_a_review, 300)
        worker.kill()
        assert player.review(game).status_code == 202
    wait_for(lambda: player.review(game).status_code == 200, 300)
    assert "The analysis process ended with status -9: restarting it." in site.output


@pytest.mark.parametrize(("fail", "recover"), [("stop", "start"), ("go_silent", "resume")])
def test_losing_redis(new_site, redis, fail, recover):
    site = new_site("large", ACESUP_RATE_LIMITS="off")
    site.serve()
    player = Player(site, "ada")
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok")
    with under_load(site) as crowd:
        getattr(redis, fail)()
        game = player.finished_game()
        assert player.review(game).status_code == 202
        assert player.call("GET", "leaderboards/today/").json()["me"]["player"] == "ada"
        ready = requests.get(f"{site.url}/readyz", timeout=20)
        assert (ready.status_code, ready.json()["broker"]) == (200, False)
        # Long enough for beat and the workers to meet the fault too.
        time.sleep(11)
        assert player.review(game).status_code == 202
    assert crowd.outages == 0
    getattr(redis, recover)()
    wait_for(lambda: player.review(game).status_code == 200, 300)


def test_restarting_postgresql(new_site, postgres):
    site = new_site("large", ACESUP_RATE_LIMITS="off")
    site.serve()
    player, children = Player(site, "ada"), site.processes("child.py")
    with under_load(site):
        postgres.crash()
        try:
            answer = player.call("GET", "me/")
            assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
            assert int(answer.headers["Retry-After"]) > 0
            pages = [requests.get(site.url + path) for path in ("/", "/readyz", "/healthz")]
            assert [page.status_code for page in pages] == [503, 503, 200]
        finally:
            postgres.start()
    game = player.finished_game()
    wait_for(lambda: player.review(game).status_code == 200, 300)
    assert all(map(is_alive, children))


THREE_DAYS_AGO = """
from datetime import timedelta
from games.selectors.deals import today
from games.services.games import start_daily
import time_machine
Deal.objects.filter(series="daily", date__gt=today() + timedelta(days=3)).delete()
players = [Player.objects.create_user(f"left {number}x") for number in range(20, 50)]
for days_ago in (4, 3, 2):
    deal = Deal.objects.get(series="daily", date=today() - timedelta(days=days_ago))
    with time_machine.travel(deal.opens_at):
        for player in players:
            start_daily(player, deal, "d d")
print(Game.objects.filter(finished_at=None).count())
"""


@pytest.mark.parametrize("setup", ["small", "large"])
def test_two_beats_and_two_workers_catch_up_on_three_days_of_downtime(new_site, setup):
    site = new_site(setup, ACESUP_RATE_LIMITS="off")
    assert site.python(THREE_DAYS_AGO) == "90"
    site.serve("--only=daily", "--only=analysis", "--only=beat", wait=False)
    site.serve()
    with under_load(site) as crowd:
        wait_for(lambda: requests.get(f"{site.url}/readyz").json()["deals_ready"] == 7, 300)

        def days_counted():
            rows = crowd.players[0].call("GET", "leaderboards/all/").json()["results"]
            return [row["days"] for row in rows if row["player"].startswith("left")]

        wait_for(lambda: days_counted() == [3] * 30)
    assert "ERROR" not in site.output


def test_fifty_starts_and_fifty_diverging_logs_for_one_player(site):
    player = Player(site, "ada")
    with under_load(site), ThreadPoolExecutor(50) as pool:
        starts = list(pool.map(lambda _: player.call("POST", "deals/today/games/"), range(50)))
        assert sorted(answer.status_code for answer in starts) == [201] + [409] * 49
        [game_id] = {answer.json().get("game", answer.json())["id"] for answer in starts}

        deck = site.python(
            "from games.selectors.deals import latest_deal; print(latest_deal().deck)"
        )
        logs, path = diverging_logs(deck, 50), f"games/{game_id}/moves/"
        saves = list(pool.map(lambda log: player.call("PUT", path, moves=log), logs))
    stored = player.call("GET", f"games/{game_id}/").json()
    assert [log for log, answer in zip(logs, saves, strict=True) if answer.ok] == [stored["moves"]]
    assert {answer.status_code for answer in saves} == {200, 409}
    assert all(answer.json().get("game", answer.json()) == stored for answer in saves)


def diverging_logs(deck, count):
    """Different legal ways to the eleventh deal."""
    opening, chance, logs = Position.opening(read_deck(deck), STANDARD), random.Random(0), set()
    while len(logs) < count:
        logs.add(write(wander(opening, chance, until_stock=4, heed=0)))
    return [log.split() for log in sorted(logs)]
