"""Whole sites in real processes. Each test's site starts from a backup with its deals made."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.processes import Postgres, Redis, Site, find_pg_ctl


@pytest.fixture(scope="session")
def seeded_backup(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("seed"))
    site.run("make_deals", f"--from={datetime.now(UTC).date() - timedelta(days=7)}", "--days=15")
    site.run("backup", "seed.gz")
    site.python("from acesup_site.serving.setup import collect_static; collect_static()")
    with closing(sqlite3.connect(site.folder / "acesup.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return site.folder / "seed.gz"


@pytest.fixture(scope="session")
def postgres():
    if not find_pg_ctl():
        pytest.skip("PostgreSQL is not installed")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    server = Redis()
    yield server
    server.stop()


@pytest.fixture
def new_site(request, tmp_path):
    """Makes sites that are not yet serving, on the `small` or the `large` set-up."""
    sites = []

    def new_site(setup="small", *, seeded=True, **variables):
        if setup == "large":
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            variables["REDIS_URL"] = request.getfixturevalue("redis").url
        site = Site(tmp_path / f"site{len(sites)}", **variables)
        if seeded:
            backup = request.getfixturevalue("seeded_backup")
            shutil.copytree(backup.with_name("static"), site.folder / "static")
            shutil.copy(backup.with_name("static.sha256"), site.folder)
            if setup == "small":
                # What a restore would leave, without starting Django and migrating again.
                for name in ("acesup.sqlite3", "secret_key", "acesup_deal_secret"):
                    shutil.copy(backup.with_name(name), site.folder)
            else:
                site.run("restore", backup)
        sites.append(site)
        request.addfinalizer(lambda: (site.stop(), print(site.output[-6000:])))
        return site

    return new_site


@pytest.fixture(params=["small", "large"])
def site(request, new_site):
    site = new_site(request.param, ACESUP_RATE_LIMITS="off")
    site.serve()
    return site


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack
