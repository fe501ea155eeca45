"""A running site, set up as the hosting guide says, and a real SMTP server on loopback."""

import pytest
import requests

from tests.support.mail import running_mail_server
from tests.support.processes import wait_for
from tests.system.players import Player

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Session.login_data")]

NEW_PASSWORD = "a new and long phrase"


def submit(browser, address, **form):
    page = browser.get(address)
    [token] = [cookie.value for cookie in browser.cookies if "csrf" in cookie.name]
    browser.post(page.url, form | {"csrfmiddlewaretoken": token}).raise_for_status()


def test_a_password_is_reset_by_a_mail_sent_with_starttls(new_site, stack, tmp_path):
    server = stack.enter_context(running_mail_server(tmp_path / "ca.pem"))
    site = new_site(
        EMAIL_URL=server.url,
        DEFAULT_FROM_EMAIL="aces@example.org",
        ALLOWED_HOSTS="127.0.0.1",
        SSL_CERT_FILE=str(tmp_path / "ca.pem"),
    )
    site.serve("--only=web", "--only=daily")
    ada, browser = Player(site, "ada"), requests.Session()
    site.python("print(Player.objects.update(email='ada@example.org'))")
    submit(browser, f"{site.url}/account/reset/", email="ada@example.org")
    [mail] = wait_for(lambda: server.inbox)
    assert (mail["From"], mail["To"]) == ("aces@example.org", "ada@example.org")

    [link] = [word for word in mail.get_content().split() if word.startswith(site.url)]
    submit(browser, link, new_password1=NEW_PASSWORD, new_password2=NEW_PASSWORD)
    ada.headers = {}
    assert ada.call("POST", "tokens/", username="ada", password=NEW_PASSWORD).ok
