"""Against a real SMTP server on loopback, which wants TLS and a password."""

import ssl
from datetime import timedelta
from email import message_from_bytes, policy

import environ
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from acesup_site.accounts.reset_mail import send_mails
from acesup_site.accounts.services import update_player
from acesup_site.operations.tasks import heartbeat
from common.players.models import ResetMail
from tests.support.factories import TOMORROW, make_deal
from tests.support.processes import free_port
from tests.support.pseudo_language import unmarked

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


class MailServer:
    def __init__(self):
        self.password, self.reply, self.inbox = b"s3cret/", "250 OK", []

    def authenticate(self, server, session, envelope, mechanism, sent):
        return AuthResult(success=tuple(sent) == (b"aces", self.password), handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.reply == "250 OK":
            self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.reply


@pytest.fixture
def smtp(deal, ada, settings, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    server, port = MailServer(), free_port()
    controller = Controller(
        server,
        "127.0.0.1",
        port,
        server_hostname="localhost",
        ready_timeout=60,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=server.authenticate,
    )
    controller.start()
    url = f"smtp+tls://aces:s3cret%2F@127.0.0.1:{port}"
    for name, value in environ.Env.email_url_config(url).items():
        setattr(settings, name, value)
    settings.ACESUP_SENDS_MAIL = True
    update_player(ada, email="ada@example.org")
    make_deal(TOMORROW)
    yield server
    controller.stop()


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
