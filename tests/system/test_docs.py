"""What the docs say to paste, pasted."""

import json
import re
import shutil
import subprocess
import sys

import pytest
import requests

from tests.support.client import csrf_token
from tests.support.processes import ROOT, free_port, nginx

pytestmark = pytest.mark.slow


def block(page, language, holding):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    [found] = [each for each in blocks if holding in each]
    return found


def needs(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"{' and '.join(missing)} not installed")


def test_the_curl_session_in_the_readme(new_site):
    needs("curl")
    site = new_site()
    site.serve("--only=web")
    script = block("README.md", "sh", "curl").replace("http://127.0.0.1:8000", site.url)
    printed = subprocess.check_output(["bash", "-euc", script], text=True)
    board = json.loads(printed.splitlines()[-1])
    assert (board["me"]["player"], board["me"]["rank"]) == ("ada", 1)


def test_the_bot_in_the_api_page(new_site):
    site = new_site()
    site.serve("--only=web")
    code = block("docs/api.md", "python", "urlopen")
    arguments = [site.url, "greedy", "a long enough one"]
    printed = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)
    [row] = requests.get(f"{site.url}/api/v1/leaderboards/today/?board=bots").json()["results"]
    assert f"{row['cleared']} cleared" in printed
    assert row["cleared"] > 10


def nginx_as_documented(folder, stack, upstream, above=""):
    """Runs the hosting page's nginx for `localhost`. Returns its address, and its certificate."""
    needs("nginx", "openssl")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    certify += " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    server, port = block("docs/hosting.md", "nginx", "ssl_certificate"), free_port()
    for written, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "/etc/letsencrypt/live/aces.example.org": str(folder),
        "aces.example.org": "localhost",
        "http://127.0.0.1:8000": upstream,
    }.items():
        server = server.replace(written, here)
    stack.enter_context(nginx(above + server, port, folder))
    return f"https://localhost:{port}", str(folder / "fullchain.pem")


def test_the_nginx_configuration_in_the_hosting_page(new_site, tmp_path, stack):
    site = new_site(ACESUP_HTTPS="on", ALLOWED_HOSTS="localhost")
    url, certificate = nginx_as_documented(tmp_path, stack, site.url)
    site.serve("--only=web")

    browser = requests.Session()
    browser.verify, browser.trust_env = certificate, False
    page = browser.get(url)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert f'content="{url}/static/' in page.text
    form = {"csrfmiddlewaretoken": csrf_token(browser.cookies), "password": "a long enough one"}
    signed_up = browser.post(
        f"{url}/account/sign-up/", {**form, "username": "ada"}, headers={"Origin": url}
    )
    assert "Welcome, ada" in signed_up.text
    assert all(cookie.secure for cookie in browser.cookies)

    def guess(number):
        body, forged = {"username": "ada", "password": "wrong"}, f"127.0.1.{number}"
        return browser.post(f"{url}/api/v1/tokens/", json=body, headers={"X-Forwarded-For": forged})

    assert 429 in [guess(number).status_code for number in range(21)]
