import json
import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import OperationalError, connection
from django.urls import reverse

from acesup_site.operations.serving import setup, supervisor
from acesup_site.operations.timing import start_counts_afresh
from common import agreement, startup

ROLES = ("web", *settings.ACESUP_QUEUES, "beat")


class Command(BaseCommand):
    help = "Run the whole site: the web server, a Celery worker for each queue, and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--only",
            action="append",
            choices=ROLES,
            help="run just this part, and leave migrating to you; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, only = options["host"], options["port"], options["only"]
        roles = list(dict.fromkeys(only or ROLES))
        try:
            address = self._prepare(host, port, roles, migrates=not only)
        except KeyboardInterrupt:
            self._say("Stopped.")
            return
        shown = f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{port}{reverse('today')}"
        ready = f"{settings.ACESUP_SITE_NAME} is at {url}  (Ctrl-C stops it)"
        plan = (_commands(roles, address), address, ready)
        # Replacing this process with the supervisor gives back the memory that Django took.
        os.execv(sys.executable, [sys.executable, "-P", supervisor.__file__, json.dumps(plan)])

    def _prepare(
        self, host: str, port: int, roles: list[str], *, migrates: bool
    ) -> setup.Address | None:
        setup.let_children_import_the_site()
        # Django's checks have just run, and running them in a worker would load every view.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        # By default glibc gives each thread a heap, and keeps large blocks that have been freed.
        os.environ.setdefault("MALLOC_ARENA_MAX", "2")
        os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**20))
        address = setup.free_address(host, port) if "web" in roles else None
        if address:
            setup.collect_static()
            start_counts_afresh("{}-{}".format(*address))
        if migrates:
            setup.prepare_database(self._say)
        else:
            # A part that runs alone starts even if the database is down, and checks when it is up.
            with suppress(OperationalError):
                startup.check_database()
                agreement.check()
        connection.close()
        return address

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _commands(roles: list[str], address: setup.Address | None) -> dict[str, list[str]]:
    """Return, for each process, the module to run and its arguments."""
    level = f"--loglevel={settings.LOG_LEVEL}"
    commands = {"web": _web_command(*address)} if address else {}
    for queue in filter(roles.__contains__, settings.ACESUP_QUEUES):
        commands[queue] = ["acesup_site.operations.serving.worker", level, f"--queues={queue}"]
    if "beat" in roles and "daily" in roles:
        commands["daily"].append("--beat")
    elif "beat" in roles:
        commands["beat"] = ["celery", "--quiet", "--app=acesup_site", "beat", level]
    return commands


def _web_command(host: str, port: int) -> list[str]:
    return [
        "acesup_site.operations.serving.web",
        "--interface=asginl",
        f"--host={host}",
        f"--port={port}",
        f"--workers={settings.WEB_CONCURRENCY}",
        f"--backpressure={setup.most_connections()}",
        "--no-ws",
        "--log-level=error",
        # Otherwise one worker's death would close the port until the others had drained.
        "--respawn-failed-workers",
        f"--workers-kill-timeout={supervisor.SECONDS_TO_DRAIN}",
        "acesup_site.asgi:application",
    ]
