"""Runs granian. The site is loaded before granian forks, so that its workers share the memory."""

import gc
import multiprocessing
import sys
from importlib import import_module

from granian.cli import entrypoint


def _preload() -> None:
    """Import the site. No connection may be opened or thread started, since neither can fork."""
    from django.conf import settings

    if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        # DRF imports PostgreSQL's driver if it can, which would cost 9 MB for nothing.
        sys.modules["psycopg"] = None  # type: ignore[assignment]
    # Garbage collection would leave gaps in the shared memory, and a worker that filled one
    # would get its own copy of that page.
    gc.disable()
    import_module("acesup_site.asgi")
    import_module(settings.ROOT_URLCONF)
    if transport := getattr(settings, "CELERY_BROKER_TRANSPORT", ""):
        import_module(transport.partition(":")[0])
    # The collector writes to each object that it visits, which would copy its page.
    gc.freeze()
    gc.enable()


if __name__ == "__main__":
    # Forking a loaded process is not safe on macOS.
    if sys.platform == "linux":
        multiprocessing.set_start_method("fork")
        _preload()
    entrypoint()  # type: ignore[no-untyped-call]
