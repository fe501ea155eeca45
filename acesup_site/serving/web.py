"""granian, with the site loaded before it forks, so that its workers share that memory."""

import gc
import multiprocessing
import sys
from importlib import import_module

from granian.cli import entrypoint


def _preload() -> None:
    """Nothing here may open a connection or start a thread."""
    from django.conf import settings

    # Collecting would leave holes in these pages for each worker to fill, and so to copy.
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
