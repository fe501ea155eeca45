"""Installed outside the checkout, from a wheel and from a git URL."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


def package_from(source, folder):
    if source == "git":
        if not (shutil.which("git") and (ROOT / ".git").exists()):
            pytest.skip("this is not a git checkout")
        return f"git+{ROOT.as_uri()}"
    command = [sys.executable, "-m", "build", "--wheel", f"--outdir={folder}", ROOT]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_acesup_serves_its_pages_and_static_files(new_site, tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home, with_pip=True)
    [packages] = home.glob("lib/*/site-packages")
    # CI installs the wheel's dependencies for real. Elsewhere they are borrowed, to save a minute.
    borrows = source == "git" or not os.environ.get("CI")
    if borrows:
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = [
        home / "bin/pip",
        "install",
        "--quiet",
        "--no-compile",
        package_from(source, tmp_path),
    ]
    subprocess.run(install, check=True, capture_output=True)

    site = new_site(seeded=source == "git")
    site.program = [str(home / "bin/acesup")]
    # The installed package must collect static files of its own.
    shutil.rmtree(site.folder / "static")
    site.serve(*["--only=web"] * (source == "git"))
    assert Path(site.python("import games; print(games.__file__)")).is_relative_to(packages)
    if source == "wheel":
        assert list(packages.glob("games/solver/**/*.nbi")), "compiled code was not cached"

    page = requests.get(site.url, headers={"Accept-Encoding": "gzip"})
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    transferred = int(page.headers["Content-Length"])
    files = set(re.findall(r'(?:href|src)="(/static/.*?)"', page.text))
    for file in files:
        answer = requests.get(site.url + file, headers={"Accept-Encoding": "gzip"})
        assert re.search(r"\.[0-9a-f]{12}\.", file)
        assert "immutable" in answer.headers["Cache-Control"]
        assert b'from "./' not in answer.content, "a script was not joined with its imports"
        assert len(answer.content) < 1000 or ".png" in file or "Content-Encoding" in answer.headers
        transferred += int(answer.headers["Content-Length"])
    assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
    assert transferred < 100_000
