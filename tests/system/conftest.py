"""Whole sites in real processes.

What is slow to make is made once in a run and copied for each site: the compressed static files,
and a database with 15 days of deals, for which one picked deal serves.
"""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest
from filelock import FileLock

from tests.support.processes import SEED, Postgres, Redis, Site, find_pg_ctl


@pytest.fixture(scope="session")
def seeded_backup(tmp_path_factory):
    """A backup of a site with its deals made. The site's data folder is around it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "seed"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "seed.gz").exists():
            Site(folder).python(SEED)
            with closing(sqlite3.connect(folder / "acesup.sqlite3")) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return folder / "seed.gz"


@pytest.fixture(scope="session")
def seeded_postgres(postgres, seeded_backup, tmp_path_factory):
    """The name of a PostgreSQL database that holds that backup, for others to be copied from."""
    url = postgres.new_database()
    Site(tmp_path_factory.mktemp("template"), DATABASE_URL=url).run("restore", seeded_backup)
    return url.rpartition("/")[2]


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
def new_site(request, tmp_path, seeded_backup):
    """Makes sites that are not yet serving, on the `small` or the `large` set-up."""
    sites = []

    def new_site(setup="small", *, seeded=True, **variables):
        if setup == "large":
            options = f"TEMPLATE {request.getfixturevalue('seeded_postgres')}" if seeded else ""
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(options)
            variables["REDIS_URL"] = request.getfixturevalue("redis").url
        site = Site(tmp_path / f"site{len(sites)}", **variables)
        shutil.copytree(seeded_backup.with_name("static"), site.folder / "static")
        files = ["static.sha256"]
        if seeded:
            files += ["secret_key", "acesup_deal_secret", *["acesup.sqlite3"] * (setup == "small")]
        for name in files:
            shutil.copy(seeded_backup.with_name(name), site.folder)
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
