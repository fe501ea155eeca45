"""A site whose disk fills up. The disk is a small tmpfs that only the site's processes mount."""

import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests.support.factories import PASSWORD
from tests.support.processes import is_alive, wait_for
from tests.system.players import Player

pytestmark = pytest.mark.slow

ON_A_SMALL_DISK = 'mount -t tmpfs -o size=40m tmpfs "$0" && cp -r . "$0" && exec "$@"'
CSRF = "a" * 32
WITH_CSRF = {"X-CSRFToken": CSRF}
SCRAPER = {"Authorization": "Bearer scraper"}
# This session has not been renewed today, so the first request with it tries to write.
STALE_SESSION = """
from django.test import Client
browser = Client()
browser.force_login(Player.objects.create_user("bob"))
print(browser.session.session_key)
"""


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def put_on_a_small_disk(site, disk, script=ON_A_SMALL_DISK):
    if subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("This system lets no process have mounts of its own")
    disk.mkdir()
    site.environment["ACESUP_DATA_DIR"] = str(disk)
    site.program = ["unshare", "-rm", "sh", "-c", script, disk, *site.program]


def test_a_start_and_a_backup_say_that_the_disk_is_full(new_site, tmp_path):
    site, filled = new_site(), '! cat /dev/zero >"$0/filler" 2>&- && exec'
    put_on_a_small_disk(site, tmp_path / "disk", ON_A_SMALL_DISK.replace("exec", filled))
    for command in (["serve", f"--port={site.port}"], ["backup", "site.gz"]):
        [line] = site.run(*command, check=False).stderr.splitlines()
        assert line.startswith("A disk is full")


def test_reads_go_on_writes_are_refused_and_the_site_recovers(new_site, tmp_path):
    site = new_site(ACESUP_METRICS_TOKEN="scraper")
    stale = {"sessionid": site.python(STALE_SESSION)}
    put_on_a_small_disk(site, disk := tmp_path / "disk")
    server = site.serve()
    filler = Path(f"/proc/{server.pid}/root{disk}/filler")
    ada = Player(site, "ada")
    game = ada.finished_game()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 300)
    processes = site.processes("child.py")

    def is_down():
        # SQLite goes on writing until it has used the room that its log already has.
        fill(filler)
        answers = [requests.get(f"{site.url}/readyz") for _ in range(50)]
        assert all(answer.json()["disk_full"] for answer in answers)
        return all(answer.status_code == 503 for answer in answers)

    wait_for(is_down)
    for path in ("games/", f"games/{game['id']}/", "leaderboards/today/", "deals/today/") * 5:
        assert ada.call("GET", path).status_code == 200
    for path in ("", "leaderboard/", "leaderboard/all/board.csv", "account/export/", "healthz"):
        assert requests.get(f"{site.url}/{path}", cookies=stale).status_code == 200, path
    assert "acesup_disk_full 1.0" in requests.get(f"{site.url}/metrics", headers=SCRAPER).text
    for refused in (
        ada.call("POST", "games/", number=7),
        ada.call("POST", "tokens/", username="ada", password=PASSWORD),
        requests.post(f"{ada.api}guests/", cookies={"csrftoken": CSRF}, headers=WITH_CSRF),
    ):
        assert (refused.status_code, "disk is full" in refused.json()["detail"]) == (503, True)
    # The workers meet the fault too, when beat next sends them a task.
    wait_for(lambda: "celery" in site.output)

    filler.unlink()
    later = ada.finished_game(deals=4)
    wait_for(lambda: ada.review(later).status_code == 200, 300)
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok")
    assert all(map(is_alive, processes))
