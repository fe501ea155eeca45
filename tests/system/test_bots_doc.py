"""docs/bots.md, pasted, against a real site behind a line that fails."""

import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests

from tests.support.processes import ROOT, clean_environment
from tests.system.test_docs import block, needs

pytestmark = pytest.mark.slow


@pytest.fixture
def bad_line(new_site):
    """Passes requests on to a site. Returns its address, and the faults that are still to come."""
    site = new_site()
    site.serve()
    faults = {
        "POST /api/v1/arena/runs/": "lose",
        "PUT .*/rounds/3/": "throttle",
        "PUT .*/rounds/5/": "cut",
        "PUT .*/rounds/12/": "lose",
        "POST .*/games/": "lose",
        "PUT .*/moves/": "lose",
    }

    class Line(BaseHTTPRequestHandler):
        def pass_on(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            due = [each for each in faults if re.fullmatch(each, f"{self.command} {self.path}")]
            fault = faults.pop(due[0]) if due else None
            status, content = 429, b"{}"
            if fault != "throttle":
                url, headers = site.url + self.path, dict(self.headers)
                answer = requests.request(self.command, url, data=body, headers=headers)
                status, content = answer.status_code, answer.content
            if fault == "lose":
                return
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            if fault == "throttle":
                self.send_header("Retry-After", "1")
            self.end_headers()
            self.wfile.write(content[:100] if fault == "cut" else content)

        do_GET = do_POST = do_PUT = pass_on

    with ThreadingHTTPServer(("127.0.0.1", 0), Line) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", faults
        server.shutdown()


def test_from_nothing_to_a_place_on_the_board(bad_line, tmp_path):
    needs("curl")
    url, faults = bad_line
    (tmp_path / "mybot.py").write_text(block("docs/bots.md", "python", "def bot"))
    pasted = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)
    script = [
        f'acesup-bot() {{ "{sys.executable}" -m games.kit "$@"; }}',
        *(each.replace("http://127.0.0.1:8000", url) for each in pasted),
        "cp run.json after-curl.json",
        "acesup-bot enter blind --site $SITE --version other",
        "acesup-bot enter blind --site $SITE --version curl",
    ]
    environment = {**clean_environment(), "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["bash", "-euc", "\n".join(script)],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    print(done.stdout, done.stderr)
    assert (done.returncode, faults) == (0, {})
    assert "The site answered 429: trying again in 1 s." in done.stderr
    assert re.search(r"sensible is ahead .* is real", done.stdout)
    assert '"round":1,' in (tmp_path / "after-curl.json").read_text()
    assert done.stdout.count("Picking up run") == 1
    assert done.stdout.count("A run of version 'curl' is unfinished") == 1

    rows = requests.get(f"{url}/api/v1/arena/").json()["results"]
    own = {row["version"][:5]: row for row in rows if row["player"] == "ada-bot"}
    assert {label: row["games"] for label, row in own.items()} == dict.fromkeys(
        ("mybot", "other", "curl"), 1000
    )
    assert f"mybot.py: {own['mybot']['adjusted']:.3f} ± " in done.stdout
    [today] = requests.get(f"{url}/api/v1/leaderboards/today/?board=bots").json()["results"]
    scores = re.search(r": ([\d +]+) cleared \(par \d+\), rank 1 among bots", done.stdout)[1]
    assert sum(map(int, scores.split("+"))) == today["score"]


def test_the_gymnasium_example():
    code = block("docs/bots.md", "python", "gymnasium")
    assert 0 <= int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) <= 48
