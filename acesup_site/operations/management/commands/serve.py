from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from acesup_site.serving import setup
from acesup_site.serving.supervisor import Supervisor, SupervisorError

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
        try:
            with suppress(KeyboardInterrupt):
                self._serve(options["host"], options["port"], options["only"])
        except SupervisorError as error:
            raise CommandError(str(error)) from error
        except OperationalError as error:
            reason = str(error).splitlines()[0]
            raise CommandError(f"The database (DATABASE_URL) is not answering: {reason}") from error
        self._say("Stopped.")

    def _serve(self, host: str, port: int, only: list[str] | None) -> None:
        setup.let_children_import_the_site()
        wanted = only or ROLES
        address = setup.free_address(host, port) if "web" in wanted else None
        if address:
            setup.collect_static()
        if not only:
            setup.prepare_database(self._say)
            connection.close()
        with Supervisor(self._say) as supervisor:
            for role in dict.fromkeys(wanted):
                supervisor.start(role, _command_of(role, address))
            if address:
                supervisor.watch(until=lambda: setup.answers(address))
                shown = f"[{host}]" if ":" in host else host
                self._say(
                    f"{settings.ACESUP_SITE_NAME} is at http://{shown}:{port}/  (Ctrl-C stops it)"
                )
            supervisor.watch()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _command_of(role: str, address: setup.Address | None) -> list[str]:
    """A module to run, and its arguments."""
    if role == "web" and address:
        return _web_command(*address)
    celery = ["celery", "--quiet", "--app=acesup_site"]
    level = f"--loglevel={settings.LOG_LEVEL}"
    if role == "beat":
        return [*celery, "beat", level]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*celery, "worker", level, f"--queues={role}", "--pool=solo", *alone]


def _web_command(host: str, port: int) -> list[str]:
    return [
        "granian",
        "--interface=asginl",
        f"--host={host}",
        f"--port={port}",
        f"--workers={settings.WEB_CONCURRENCY}",
        # This limits connections, idle ones too, and every open tab keeps some.
        "--backpressure=4096",
        "--no-ws",
        "--log-level=error",
        "--workers-kill-timeout=2",
        "acesup_site.asgi:application",
    ]
