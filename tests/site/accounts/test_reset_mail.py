"""Against a real SMTP server on loopback, which wants TLS and a password."""

from datetime import timedelta

import environ
import pytest

from acesup_site.accounts.reset_mail import send_mails
from acesup_site.accounts.services import update_player
from acesup_site.operations.tasks import heartbeat
from common.players.models import ResetMail
from tests.support.factories import TOMORROW, make_deal
from tests.support.mail import running_mail_server
from tests.support.pseudo_language import unmarked

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def smtp(deal, ada, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with running_mail_server(tmp_path / "ca.pem") as server:
        for name, value in environ.Env.email_url_config(server.url).items():
            setattr(settings, name, value)
        settings.ACESUP_SENDS_MAIL = True
        update_player(ada, email="ada@example.org")
        make_deal(TOMORROW)
        yield server


def readiness(client):
    for queue in ("daily", "analysis"):
        heartbeat(queue)
    report = client.get("/readyz").json()
    return report["status"], report["mails_failing"]


@pytest.mark.parametrize("fault", [{"reply": "451 Try later"}, {"password": b"changed"}])
def test_refused_mail_shows_in_readiness_and_is_sent_later(smtp, client, clock, fault, caplog):
    working = vars(smtp).copy()
    vars(smtp).update(fault)
    assert client.post("/account/reset/", {"email": "ada@example.org"}).status_code == 302
    send_mails()
    assert readiness(client) == ("degraded", 1)
    vars(smtp).update(working)
    send_mails()
    assert smtp.inbox == []

    for _ in range(2):
        clock.shift(timedelta(minutes=10))
        send_mails()
    [mail] = smtp.inbox
    assert (mail["To"], readiness(client)) == ("ada@example.org", ("ok", 0))
    [link] = [word for word in mail.get_content().split() if word.startswith("http://testserver/")]
    assert "new_password1" in client.get(link, follow=True).text


def test_mail_is_given_up_after_six_hours(smtp, client, clock, caplog):
    smtp.reply = "554 Never"
    client.post("/account/reset/", {"email": "ada@example.org"})
    clock.shift(timedelta(hours=6))
    send_mails()
    assert not ResetMail.objects.exists()
    assert "has given up: SMTPDataError 554" in caplog.text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(smtp, client):
    assert client.post("/account/reset/", {"email": "b@example.org"}).url == "/account/reset/sent/"
    send_mails()
    assert smtp.inbox == []


def test_the_mail_is_in_the_language_of_the_page_that_asked_for_it(
    pseudo_language, smtp, client, settings
):
    settings.ACESUP_LANGUAGE = "en"
    form = {"email": "ada@example.org"}
    for language in (pseudo_language, "en"):
        client.post("/account/reset/", form, headers={"Accept-Language": language})
        send_mails()
    translated, english = (f"{mail['Subject']} {mail.get_content()}" for mail in smtp.inbox)
    assert not unmarked(translated, "ada")
    assert "choose a new password for ada" in english
