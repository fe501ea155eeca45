"""What must be done before the site's processes start."""

import errno
import os
import resource
import socket
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from operator import itemgetter
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command

from acesup_site.web import bundles
from common import startup
from games.selectors.deals import opened_deals, today

Address = tuple[str, int]

# Compressing these parts of Swagger UI would add many seconds to the first start.
_UNUSED_STATIC_FILES = ["*.map", "swagger-ui-standalone-preset.js", "oauth2-redirect.*"]
# Idle connections count too, and every open tab keeps some.
_MOST_CONNECTIONS = 4096
_OTHER_FILES = 96


def let_children_import_the_site() -> None:
    """Put a checkout on the children's path, since `manage.py` may be run from any folder."""
    root = Path(__file__).parents[3]
    if (root / "manage.py").exists():
        paths = [str(root), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def free_address(host: str, port: int) -> Address:
    """Return the address to listen on, or refuse one that is in use.

    granian would not notice: it silently shares a port with another granian.
    """
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return probe.getsockname()[0], port
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use: stop what is on it, or choose another with --port."
        else:
            problem = f"Cannot listen on --host {host} --port {port}: {error.strerror}."
        raise CommandError(problem) from error


def collect_static() -> None:
    """Bundle, hash and compress the static files, unless they are as they were last time."""
    # The files must also be collected again if the way of bundling them has changed.
    digest = sha256(Path(bundles.__file__).read_bytes())
    files = [each for finder in get_finders() for each in finder.list(_UNUSED_STATIC_FILES)]
    for name, storage in sorted(files, key=itemgetter(0)):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.ACESUP_DATA_DIR / "static.sha256"
    with startup.start_lock():
        is_there = stamp.exists() and (settings.STATIC_ROOT / "staticfiles.json").exists()
        if not is_there or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", "--no-input", ignore=_UNUSED_STATIC_FILES, verbosity=0)
            stamp.write_text(digest.hexdigest())


def prepare_database(say: Callable[[str], None]) -> None:
    """Migrate the database, give it this machine's settings, and make today's deal if missing."""
    startup.migrate(changes_settings=True)
    if not opened_deals().filter(date=today()).exists():
        say("Picking today's deal. The first time, this also compiles the solver.")
        # A subprocess picks it, so that Numba's memory is given back afterwards.
        command = [sys.executable, "-m", "acesup_site", "make_deals", "--days", "1"]
        if subprocess.call(command, stdout=subprocess.DEVNULL, start_new_session=True):
            raise CommandError("Today's deal could not be made: see the error above.")


def most_connections() -> int:
    """Return how many connections a web process may take.

    The limit on open files, which is 256 on macOS, is raised as far as is needed and allowed.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_CONNECTIONS + _OTHER_FILES
    if 0 <= soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(soft - _OTHER_FILES, 1)
    return _MOST_CONNECTIONS
