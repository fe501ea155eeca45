"""The messages that the source marks for translation, as `make translations` finds them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT

NEW_LANGUAGE = "el"
_COPIED = ("acesup_site", "common", "games", "leaderboards", "templates")


@pytest.fixture(scope="session")
def new_locale(tmp_path_factory):
    """Adds a language to a copy of the source, as a translator would. Gives its `locale` folder."""
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed.")
    copy = tmp_path_factory.mktemp("source")
    for folder in _COPIED:
        skipped = shutil.ignore_patterns("__pycache__", "locale")
        shutil.copytree(ROOT / folder, copy / folder, ignore=skipped)
    for file in ("Makefile", "manage.py", "tests/__init__.py", "tests/settings.py"):
        (copy / file).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / file, copy / file)
    locale = copy / "acesup_site" / "locale"
    (locale / NEW_LANGUAGE).mkdir(parents=True)
    tools = f"BIN={Path(sys.executable).parent}"
    command = ["make", "--assume-old=.venv/test.stamp", tools, "translations"]
    subprocess.run(command, cwd=copy, check=True)
    return locale
