"""Real servers on loopback, for tests and benchmarks. Nothing here imports Django."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
import requests

ROOT = Path(__file__).parents[2]
_SITE_VARIABLES = (
    "ACESUP_",
    "DJANGO_",
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "DEBUG",
    "OIDC_",
)

# Gives a new site its static files, a backup, and 15 days of deals that are all one picked deal.
# So are the bonus deals.
SEED = """
from datetime import timedelta
from django.core.management import call_command
from acesup_site.operations.serving.setup import collect_static
from games.deal_picker import pick_here
from games.selectors.deals import today
from games.services.deals import make_bonus_deals, make_deal, site_series
call_command("migrate", verbosity=0)
picked = pick_here("the system tests", today(), "standard")
for ahead in range(-7, 8):
    daily = make_deal(site_series(), today() + timedelta(days=ahead), lambda *wanted: picked)
    make_bonus_deals(daily, lambda *wanted: [picked] * 4)
collect_static()
call_command("backup", "seed.gz")
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], Any], seconds: float = 90) -> Any:
    """The condition's first true value. The time is a bound on failing, not a measurement."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.RequestException, ConnectionError):
            if value := condition():
                return value
        time.sleep(0.1)
    raise TimeoutError(f"Still not true after {seconds} s: {condition}")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def clean_environment():
    return {key: value for key, value in os.environ.items() if not key.startswith(_SITE_VARIABLES)}


class Site:
    """`serve` and its fellow commands, on one data folder."""

    def __init__(self, folder: Path, **variables: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.environment = {**clean_environment(), "ACESUP_DATA_DIR": str(folder), **variables}
        self.servers: list[subprocess.Popen] = []

    def run(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def python(self, code: str) -> str:
        return self.run("shell", "-c", f"exec({code!r}, globals())").stdout.splitlines()[-1]

    def query(self, sql: str) -> list[Any]:
        """Straight from the database, where starting Django would take too long."""
        url = self.environment.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.folder / "acesup.sqlite3")
        with closing(database):
            return database.execute(sql).fetchall()

    def serve(self, *arguments: str, wait: bool = True) -> subprocess.Popen[bytes]:
        started = self.output.count(" is at http")
        with (self.folder / "output").open("a") as output:
            server = subprocess.Popen(
                [*self.program, "serve", f"--port={self.port}", *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        self.servers.append(server)
        if wait:
            wait_for(lambda: self.output.count(" is at http") > started or server.poll(), 400)
            assert server.poll() is None, self.output
        return server

    @property
    def output(self) -> str:
        file = self.folder / "output"
        return file.read_text() if file.exists() else ""

    def processes(self, marked: str = "") -> list[psutil.Process]:
        """What the running `serve`s have started, parents first, by a part of its command line."""
        found = []
        for server in self.servers:
            with suppress(psutil.Error):
                for each in psutil.Process(server.pid).children(recursive=True):
                    # One that picks a deal may have ended already.
                    with suppress(psutil.Error):
                        found += [each] * (marked in " ".join(each.cmdline()))
        return found

    def stop(self) -> None:
        for server in self.servers:
            server.terminate()
        for server in self.servers:
            server.wait()
        self.servers = []


class Redis:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def go_silent(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def resume(self) -> None:
        self.process.send_signal(signal.SIGCONT)


@contextmanager
def nginx(server: str, port: int, folder: Path) -> Iterator[None]:
    """Runs nginx with these `server` blocks, one of which listens on `port`."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch} {server} }}"
    (folder / "nginx.conf").write_text(whole)
    # Its workers may run as nobody, who cannot write here.
    own = ["-g", "master_process off;"]
    with subprocess.Popen(
        ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr", *own]
    ) as proxy:
        try:
            wait_for(lambda: is_listening(port))
            yield
        finally:
            proxy.terminate()


def find_pg_ctl():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return shutil.which("pg_ctl") or (str(debians[-1]) if debians else None)


class Postgres:
    def __init__(self) -> None:
        self.port, self.databases = free_port(), 0
        self.folder = Path(tempfile.mkdtemp(prefix="acesup-PostgreSQL-"))
        # PostgreSQL will not run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "--username=acesup --auth=trust --encoding=UTF8 --no-sync")
        self.start()

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._control("start", "-o", options, "-l", str(self.folder / "log"))

    def crash(self) -> None:
        self._control("stop", "--mode=immediate")

    def new_database(self, options: str = "") -> str:
        self.databases += 1
        server = f"postgres://acesup@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases} {options}")
        return f"{server}/site{self.databases}"

    def remove(self) -> None:
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def _control(self, *arguments):
        command = [find_pg_ctl(), "-D", str(self.folder / "data"), *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def running_provider(site_url="http://testserver"):
    """Gives the address of an OpenID Connect provider that knows this site."""
    port = free_port()
    command = [sys.executable, "-P", ROOT / "tests/support/oidc_provider.py", str(port), site_url]
    with subprocess.Popen(command, env=clean_environment(), stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
