"""Machines that are set up differently from a developer's."""

import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest
import requests
import trustme

from tests.support.processes import ROOT, free_port, is_listening, wait_for
from tests.system.players import HUNG, Player
from tests.system.test_docs import needs

pytestmark = pytest.mark.slow

SCRAPER = {"Authorization": "Bearer scraper"}


def connections(site, count, stack):
    return [
        stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        for _ in range(count)
    ]


def test_stalled_uploads_hold_up_nobody(new_site, stack):
    site = new_site()
    site.serve("--only=web")
    for number, upload in enumerate(connections(site, 64, stack)):
        rest = (
            b"Content-Length: 900\r\n\r\n{"
            if number % 2
            else b"Transfer-Encoding: chunked\r\n\r\n9\r\n{"
        )
        upload.sendall(b"POST /api/v1/tokens/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest)
    assert requests.get(f"{site.url}/healthz", timeout=HUNG).ok
    assert Player(site, "ada").finished_game()["rank"] == 1


def test_paused_downloads_hold_up_nobody_and_cancelled_ones_stop(new_site, stack):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.system.endless_download", WEB_CONCURRENCY="1")
    site.serve("--only=web")
    downloads = connections(site, 8, stack)
    for download in downloads:
        download.settimeout(HUNG)
        download.sendall(b"GET /export/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert download.recv(12) == b"HTTP/1.1 200"
    with requests.get(f"{site.url}/export/", stream=True, timeout=HUNG) as another:
        assert len(another.raw.read(50_000_000)) == 50_000_000
        assert requests.get(f"{site.url}/healthz", timeout=HUNG).ok
        assert not list(site.folder.glob("stopped*"))
    for download in downloads:
        download.close()
    wait_for(lambda: len(list(site.folder.glob("stopped*"))) == 9, HUNG)
    assert len(site.output.splitlines()) == 1


def test_probes_are_answered_by_address_however_often(new_site):
    site = new_site(
        ALLOWED_HOSTS="aces.example.org",
        ACESUP_HTTPS="on",
        ACESUP_METRICS_TOKEN="scraper",
        WEB_CONCURRENCY="1",
    )
    site.serve("--only=web")
    for path in ("healthz", "readyz", "metrics"):
        assert (
            requests.get(f"{site.url}/{path}", headers=SCRAPER, allow_redirects=False).status_code
            == 200
        )
    assert all(
        requests.get(f"{site.url}/readyz", timeout=HUNG).json()["broker"] for _ in range(200)
    )
    assert len(site.output.splitlines()) == 1
    assert requests.get(site.url, allow_redirects=False).status_code == 400
    assert "Traceback" not in site.output


def test_an_odd_data_folder_and_a_cleaned_temporary_one(new_site, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    site = new_site(TMPDIR=str(scratch), ACESUP_METRICS_TOKEN="scraper")
    site.folder = site.folder.rename(tmp_path / "my %20 aces?;[é]#")
    site.environment["ACESUP_DATA_DIR"] = str(site.folder)
    site.serve("--only=web", "--only=daily", "--only=beat")
    shutil.rmtree(scratch)
    site.processes("serving.web")[0].kill()
    wait_for(lambda: "restarting it" in site.output)
    wait_for(
        lambda: requests.get(f"{site.url}/readyz").json()["heartbeat_age"]["daily"] is not None
    )
    assert Player(site, "ada").finished_game()["rank"] == 1
    assert 'route="api-players"' in requests.get(f"{site.url}/metrics", headers=SCRAPER).text
    assert list(tmp_path.glob("my*")) == [site.folder]


@pytest.mark.parametrize("limit", ["-Sn", "-n"], ids=["soft", "hard"])
def test_a_limit_of_256_open_files(new_site, stack, limit):
    site = new_site(WEB_CONCURRENCY="1")
    site.program = ["sh", "-c", f'ulimit {limit} 256; exec "$@"', "-", *site.program]
    site.serve("--only=web")
    first, *idle = connections(site, 400, stack)
    first.sendall(b"GET /leaderboard/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    assert first.recv(12) == b"HTTP/1.1 200"
    # With no more files to be had, a newcomer waits for a connection to close.
    for each in idle if limit == "-n" else ():
        each.close()
    assert requests.get(site.url, timeout=HUNG).ok
    assert len(site.output.splitlines()) == 1


# Root can write anywhere, so this becomes the user nobody, keeping only the right to read any file.
AS_A_SERVICE = """
import os, sys
if os.geteuid() == 0:
    import ctypes
    libc = ctypes.CDLL(None)
    libc.prctl(8, 1)  # PR_SET_KEEPCAPS
    os.setuid(65534)
    read_anything = (ctypes.c_uint32 * 6)(4, 4)  # CAP_DAC_READ_SEARCH
    assert libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), read_anything) == 0
import acesup_site.__main__
"""


def test_read_only_code_and_no_home_folder(new_site, stack):
    shared = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for package in ("acesup_site", "common", "games", "leaderboards"):
        shutil.copytree(
            ROOT / package, shared / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    subprocess.run(["chmod", "-R", "a+rX,a-w", shared], check=True)
    (data := Path(stack.enter_context(tempfile.TemporaryDirectory()))).chmod(0o777)
    site = new_site(
        seeded=False, ACESUP_DATA_DIR=str(data), HOME="/nonexistent", PYTHONPATH=str(shared)
    )
    site.environment.pop("XDG_CACHE_HOME", None)
    site.program = [sys.executable, "-c", AS_A_SERVICE]
    site.run("make_deals", "--days=1")
    assert list(data.glob("numba/*/*.nbi"))


def test_a_read_only_postgresql_is_told_and_recovered_from(new_site):
    site = new_site("large")
    site.serve("--only=web")
    ada, url = Player(site, "ada"), site.environment["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as operator:
        alter = f"ALTER DATABASE {operator.info.dbname} SET default_transaction_read_only ="
        operator.execute(f"{alter} on")
        operator.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        ready, start = requests.get(f"{site.url}/readyz"), ada.call("POST", "deals/today/games/")
        assert (ready.status_code, ready.json()["read_only"]) == (503, True)
        assert (start.status_code, "read-only" in start.json()["detail"]) == (503, True)
        operator.execute(f"{alter} off")
    assert ada.finished_game()["rank"] == 1


@pytest.mark.parametrize(
    ("name", "is_trusted", "answers"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("another.example", True, False)],
)
def test_rediss_verifies_the_certificate(new_site, tmp_path, stack, name, is_trusted, answers):
    needs("redis-server")
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "redis.pem"
    )
    command = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    keys = ["--tls-cert-file", pem, "--tls-key-file", pem, "--save", ""]
    server = stack.enter_context(
        subprocess.Popen([*command.split(), *keys], stdout=subprocess.DEVNULL)
    )
    stack.callback(server.kill)
    wait_for(lambda: is_listening(port))
    query = f"?ssl_ca_certs={tmp_path / 'authority.pem'}" * is_trusted
    site = new_site(seeded=False, REDIS_URL=f"rediss://127.0.0.1:{port}/0{query}")
    ask = "from acesup_site.operations.health import broker_answers; print(broker_answers())"
    assert site.python(ask) == str(answers)


def test_a_backup_stopped_by_sigterm_leaves_nothing(new_site):
    site = new_site("large")
    with psycopg.connect(site.environment["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE games_game")
        command = [*site.program, "backup", "site.gz"]
        with subprocess.Popen(command, env=site.environment, cwd=site.folder) as backup:
            wait_for(lambda: site.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert (site.folder / "site.gz.part").exists()
            backup.terminate()
    assert backup.returncode == 128 + signal.SIGTERM
    assert not list(site.folder.glob("site.gz*"))
