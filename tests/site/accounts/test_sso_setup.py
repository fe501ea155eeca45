"""Providers that are set up in unusual ways, that change, or that hang."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Event

import pytest
import trustme
from django.core.management import CommandError, call_command
from django.test import Client

from acesup_site.accounts.services import delete_player
from acesup_site.accounts.sso import waiting
from acesup_site.accounts.sso.claims import NoAnswer
from common.players.models import Player
from tests.support.oidc_stub import running_stub

UNKNOWN_CURVE = {"kty": "EC", "crv": "BP-256", "kid": "other", "x": "AA", "y": "AA"}


@pytest.fixture
def stub(settings, db):
    settings.OIDC_NAME, settings.OIDC_CLIENT_ID = "Acme", "aces"
    settings.OIDC_CLIENT_SECRET = "secret"
    with running_stub() as stub:
        settings.OIDC_ISSUER = stub.issuer
        yield stub


def sign_on(stub, name="Kim"):
    """Sign on in a new browser, choose `name` if asked to, and return who is signed in."""
    browser = Client()
    asked = browser.get("/account/sso/").url
    if asked.startswith(stub.issuer) and "name" in browser.get(stub.callback_for(asked)).url:
        browser.post("/account/sso/name/", {"username": name})
    return browser.get("/api/v1/me/").json().get("username")


def run(*command):
    call_command(*command, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.mark.parametrize("key", [("ES256", "P-256"), ("ES384", "P-384")])
def test_a_new_key_or_algorithm_needs_no_restart(stub, key):
    assert sign_on(stub) == "Kim"
    stub.new_key(*key)
    assert sign_on(stub) == "Kim"


def test_a_key_that_cannot_be_read_does_not_spoil_the_others(stub):
    stub.key_set = {"keys": [UNKNOWN_CURVE, stub.key.as_dict(private=False)]}
    assert sign_on(stub) == "Kim"


@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post"])
def test_the_secret_is_sent_as_the_provider_asks(stub, method):
    stub.secret_method = method
    report = run("checksso", "--origin=https://aces.example.org")
    assert f"sent by {method}" in report
    assert "https://aces.example.org/account/sso/callback/" in report
    assert sign_on(stub) == "Kim"


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"key_set": {}}, "publishes no signing key"),
        ({"key_set": {"keys": []}}, "publishes no signing key"),
        ({"metadata": {"issuer": "https://entra.example/{tenantid}/v2.0"}}, r"(tenant) ID"),
        ({"metadata": {"issuer": "https://other.example"}}, "Set OIDC_ISSUER to that"),
        ({"metadata": {"token_endpoint": None}}, "has no token_endpoint"),
        ({"secret_method": "private_key_jwt"}, "takes no client secret"),
        ({"key_set": {"keys": [UNKNOWN_CURVE]}}, "publishes no signing key"),
        ({"_token": lambda *_: (401, {"message": "Unauthorized"})}, "with status 401"),
        ({"_token": lambda *_: (404, "Not found")}, "with status 404"),
    ],
)
def test_the_log_and_the_check_name_the_cause_and_the_cure(stub, caplog, change, advice):
    vars(stub).update(change)
    assert (sign_on(stub), advice in caplog.text) == (None, True)
    with pytest.raises(CommandError) as refusal:
        run("checksso")
    assert advice in str(refusal.value)


@pytest.mark.parametrize("setting", ["OIDC_CLIENT_SECRET", "OIDC_ISSUER"])
def test_the_check_names_a_mistyped_setting(stub, settings, setting):
    setattr(settings, setting, getattr(settings, setting) + "/typo")
    with pytest.raises(CommandError, match=setting):
        run("checksso")


def test_a_companys_own_authority_is_trusted_once_the_system_trusts_it(
    stub, settings, caplog, monkeypatch, tmp_path
):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with running_stub(tls) as secure:
        settings.OIDC_ISSUER = secure.issuer
        page = Client().get("/account/sso/", follow=True)
        assert "tell whoever runs this site" in page.text
        assert "certificate is not trusted" in caplog.text
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert sign_on(secure) == "Kim"


@pytest.mark.parametrize("made_a_second_account", [False, True])
def test_players_follow_a_provider_that_moves(stub, settings, made_a_second_account):
    sign_on(stub)
    with pytest.raises(CommandError, match="still that address"):
        run("movesso", stub.issuer)
    with running_stub() as moved:
        settings.OIDC_ISSUER = moved.issuer
        assert f"acesup movesso {stub.issuer}" in run("checksso")
        with pytest.raises(CommandError, match=stub.issuer):
            run("movesso", "https://typo.example")
        if made_a_second_account:
            assert sign_on(moved, "Kim 2") == "Kim 2"
            assert "second account, Kim 2" in run("movesso", stub.issuer)
            delete_player(Player.objects.named("Kim 2"))
        assert run("movesso", f"{stub.issuer}/").endswith(": 1.\n")
        assert sign_on(moved, "Somebody new") == "Kim"


def test_a_provider_that_hangs_is_not_waited_for(stub, client, settings, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_TO_ANSWER", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.OIDC_ISSUER = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert "No answer came from Acme" in client.get("/account/sso/", follow=True).text


def test_only_one_request_at_a_time_waits_for_a_silent_provider(monkeypatch):
    is_retrying, answers = Event(), Event()
    with monkeypatch.context() as impatient, pytest.raises(NoAnswer):
        impatient.setattr(waiting, "SECONDS_TO_ANSWER", 0.01)
        waiting.ask_provider(lambda: answers.wait(30))
    with ThreadPoolExecutor(1) as pool:
        retry = pool.submit(waiting.ask_provider, lambda: is_retrying.set() or answers.wait(30))
        is_retrying.wait(30)
        with pytest.raises(NoAnswer):
            waiting.ask_provider(lambda: "never asked")
        answers.set()
        assert retry.result()
    assert waiting.ask_provider(lambda: "asked again") == "asked again"


def test_the_check_says_who_may_join(stub, settings):
    assert "anyone may join" in run("checksso")
    settings.ACESUP_ACCESS = "private"
    assert "A newcomer needs an invitation" in run("checksso")
    settings.OIDC_NEEDS_INVITATION = False
    assert "The provider decides" in run("checksso")
