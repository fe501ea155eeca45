"""The processes of a site, each as a module to run and its arguments."""

from django.conf import settings

ROLES = ("web", *settings.ACESUP_QUEUES, "beat")


def command_of(role: str, address: tuple[str, int] | None) -> list[str]:
    if role == "web" and address:
        return _web(*address)
    celery = ["celery", "--quiet", "--app=acesup_site"]
    level = f"--loglevel={settings.LOG_LEVEL}"
    if role == "beat":
        return [*celery, "beat", level]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*celery, "worker", level, f"--queues={role}", "--pool=solo", *alone]


def _web(host: str, port: int) -> list[str]:
    return [
        "granian",
        "--interface=wsgi",
        f"--host={host}",
        f"--port={port}",
        f"--workers={settings.WEB_CONCURRENCY}",
        # A few threads, so that one password hash or slow download does not hold up a process.
        "--blocking-threads=4",
        "--blocking-threads-idle-timeout=600",
        # This limits connections, idle ones too, and every open tab keeps some.
        "--backpressure=4096",
        "--no-ws",
        "--log-level=error",
        "--workers-kill-timeout=2",
        settings.WSGI_APPLICATION.replace(".application", ":application"),
    ]
