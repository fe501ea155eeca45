"""Lets a benchmark run on the working tree and, with `--against REV`, on any git revision.

    add_against(parser)
    for revision in revisions(parser.parse_args().against):
        with revision.site() as site:
            site.python(revision.seed)
            site.serve()

The benchmark's own code is the working tree's on both sides, and so are the installed packages.
"""

import runpy
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support.processes import ROOT, Site


class Revision(NamedTuple):
    """The site's code, in the folder `root`."""

    name: str
    root: Path

    @property
    def seed(self) -> str:
        """The code with which this revision's own tests give a new site its deals."""
        return str(runpy.run_path(str(self.root / "tests/support/processes.py"))["SEED"])

    @contextmanager
    def site(self, **variables: str) -> Iterator[Site]:
        """Yield a site that runs this code on an empty data folder, and stop it afterwards."""
        with TemporaryDirectory() as folder:
            site = Site(Path(folder), PYTHONPATH=str(self.root), **variables)
            site.program = [sys.executable, str(self.root / "manage.py")]
            try:
                yield site
            finally:
                site.stop()


WORKING_TREE = Revision("working tree", ROOT)


def add_against(parser: ArgumentParser) -> None:
    parser.add_argument("--against", metavar="REV", help="also measure this git revision")


@contextmanager
def checked_out(name: str) -> Iterator[Revision]:
    """Yield a git revision, unpacked in a temporary folder."""
    command = ["git", "archive", "--end-of-options", name]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"Git cannot read the revision {name!r}: {archive.stderr.decode().strip()}")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Revision(name, Path(folder))


def revisions(against: str | None) -> Iterator[Revision]:
    """Yield the revision `against`, if there is one, and then the working tree."""
    if against:
        with checked_out(against) as revision:
            yield revision
    yield WORKING_TREE
