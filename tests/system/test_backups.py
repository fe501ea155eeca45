import gzip
import json
import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
import requests

from common.environment import store_secret
from tests.support.factories import DATA, PASSWORD
from tests.support.processes import wait_for
from tests.system.players import Player, under_load

pytestmark = pytest.mark.slow
# Release 1.2 worked these out from the mean skill. They are now the mean of the games' accuracies.
AVERAGES = ("accuracy", "score")
STORED_AS = ["database", "backup", "backup to PostgreSQL"]


def contents(site):
    site.run("backup", "contents.gz")
    with gzip.open(site.folder / "contents.gz") as file:
        header, *lines = map(json.loads, file)
    tables = {}
    for line in lines:
        # Rows come in key order, and the two databases sort text differently.
        rows = (json.dumps(row, sort_keys=True) for row in line["rows"])
        tables.setdefault(line["table"], set()).update(rows)
    return header, tables


@pytest.mark.parametrize(
    ("old", "new"), [("small", "small"), ("large", "large"), ("small", "large")]
)
def test_a_backup_made_under_load_restores_whole(new_site, old, new):
    source = new_site(old, ACESUP_RATE_LIMITS="off")
    source.serve()
    ada = Player(source, "Zoë")
    game = ada.finished_game()
    ada.call("POST", "leagues/", name="Third floor")
    assert ada.call("POST", "puzzles/attempts/", id=str(uuid4()), puzzle="1", moves=[]).ok
    wait_for(lambda: ada.review(game).status_code == 200, 300)
    review = ada.review(game).json()
    with under_load(source):
        source.run("backup", "live.gz")
    source.stop()

    from_live = new_site(new, seeded=False)
    from_live.run("restore", source.folder / "live.gz")
    from_live.run("audit")

    before, copy = contents(source), new_site(new, seeded=False)
    copy.run("restore", source.folder / "contents.gz")
    assert contents(copy) == before
    copy.serve("--only=web")
    ada.api = f"{copy.url}/api/v1/"
    assert ada.review(game).json() == review
    assert Player(copy, "newcomer").finished_game()["rank"]


def test_a_bad_restore_changes_nothing(new_site, seeded_backup, tmp_path):
    assert "not empty" in new_site().run("restore", seeded_backup, check=False).stderr
    site = new_site(seeded=False)
    (tmp_path / "cut.gz").write_bytes(seeded_backup.read_bytes()[:-20])
    for bad in (tmp_path / "cut.gz", DATA / "replays.json", tmp_path / "missing"):
        assert "is not a whole backup" in site.run("restore", bad, check=False).stderr
    assert "Restored" in site.run("restore", seeded_backup).stdout


def open_release(new_site, release, stored_as):
    """Return an audited site, not yet serving, that holds what a release stored."""
    site = new_site("large" if "PostgreSQL" in stored_as else "small", seeded=False)
    backup = DATA / f"release-{release}.backup.gz"
    if stored_as == "database":
        with closing(sqlite3.connect(site.folder / "acesup.sqlite3")) as database:
            database.executescript((DATA / f"release-{release}.sql").read_text())
        with gzip.open(backup) as file:
            for name, secret in json.loads(file.readline())["secrets"].items():
                store_secret(name, site.folder, secret)
        site.run("migrate")
    else:
        site.run("restore", backup)
    site.run("audit")
    return site


@pytest.mark.parametrize("stored_as", STORED_AS)
@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
def test_what_a_release_stored_opens_whole(new_site, release, stored_as):
    site = open_release(new_site, release, stored_as)
    site.serve("--only=web")
    recorded = json.loads((DATA / f"release-{release}.answers.json").read_text())
    headers, answers = {"Authorization": f"Token {recorded['token']}"}, recorded["answers"]
    [review_path] = [path for path in answers if path.endswith("/review/")]
    review = answers.pop(review_path)
    for path, answer in answers.items():
        now = requests.get(f"{site.url}/api/v1/{path}", headers=headers).json()
        is_averaged = path.endswith(("board=skill", "standings/", "me/")) or "players/" in path
        assert holds(now, answer, AVERAGES if is_averaged else ()), path
    credentials = {"username": "ZOË", "password": PASSWORD}
    assert requests.post(f"{site.url}/api/v1/tokens/", json=credentials).status_code == 201

    # A review is derived, so the upgrade has a worker compute it again.
    def new_review():
        return requests.get(f"{site.url}/api/v1/{review_path}", headers=headers)

    assert new_review().status_code == 202
    if stored_as == "database":
        site.stop()
        # The daily worker could send the stored reminder and chat posts to real services.
        site.serve("--only=web", "--only=analysis", "--only=beat")
        wait_for(lambda: new_review().status_code == 200, 300)
        # Before release 1.2 the estimates came from other samples, and advice is always reworded.
        exact = {key: review[key] for key in ("final_score", "best_at_start", "win_lost_in_round")}
        assert holds(
            new_review().json(), review if release == "1.2" else exact, ("sentence", "why")
        )


@pytest.mark.parametrize("stored_as", STORED_AS)
def test_what_release_1_3_stored_answers_as_it_did(new_site, stored_as):
    site = open_release(new_site, "1.3", stored_as)
    # To pass on any date, no session may expire, and no worker may clear out reviews or rooms.
    site.python(
        "print(Player.sessions.field.model.objects.update(expire_date='2999-01-01T00:00Z'))"
    )
    site.serve("--only=web")
    recorded = json.loads((DATA / "release-1.3.answers.json").read_text())
    headers = {"Authorization": f"Token {recorded['token']}"}
    for path, answer in recorded["answers"].items():
        now = requests.get(f"{site.url}/api/v1/{path}", headers=headers).json()
        assert holds(now, answer, ("sentence", "why")), path
    # This account has no password, so its cookie is the only way in.
    export = requests.get(f"{site.url}/account/export/", cookies=recorded["cookies"]).json()
    assert holds(export, recorded["export"], ())
    credentials = {"username": "ZOË", "password": PASSWORD}
    assert requests.post(f"{site.url}/api/v1/tokens/", json=credentials).status_code == 201


def holds(now, then, changed):
    """Equal, but for fields that have been added since, and the values of those in `changed`."""
    if isinstance(then, dict):
        return all(
            key in now and (key in changed or holds(now[key], value, changed))
            for key, value in then.items()
        )
    if isinstance(then, list):
        return len(now) == len(then) and all(
            holds(*pair, changed) for pair in zip(now, then, strict=True)
        )
    return now == then
