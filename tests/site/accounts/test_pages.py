import json
import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from acesup_site.accounts import tasks
from acesup_site.accounts.export import export_json
from acesup_site.accounts.reset_mail import send_mails
from acesup_site.accounts.services import new_token, purge_removed_players
from common.players.models import Player, Session
from games.models import Game
from games.puzzles.models import Attempt
from games.services.games import start_numbered
from tests.support.client import ApiClient
from tests.support.factories import (
    PASSWORD,
    TODAY,
    YESTERDAY,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    ranking,
)

NEW_PASSWORD = "a different long one"


def names_on_board():
    return [player for _, player, _ in ranking("all")]


def can_sign_in(password):
    return client_of().post("tokens/", username="ada", password=password).status_code == 201


def test_a_guest_who_signs_up_keeps_their_games_and_joins_the_board(deal):
    guest = make_guest()
    finish(guest, deal, 40)
    browser = browser_of(guest)
    assert names_on_board() == []
    browser.post("/account/sign-up/", {"username": "Zoë", "password": PASSWORD})
    assert names_on_board() == ["Zoë"]
    assert browser.get("/api/v1/me/").json()["played"] == 1
    browser.post("/account/sign-out/")
    assert browser.get("/api/v1/me/").status_code == 401


def test_signing_in_ranks_a_guests_game_only_on_days_the_account_has_none(ada, clock):
    guest = make_guest()
    finish_on(YESTERDAY, ada, 10)
    finish_on(YESTERDAY, guest, 48)
    finish_on(TODAY, guest, 30)
    browser_of(guest).post("/account/sign-in/", {"username": "ADA", "password": PASSWORD})
    games = sorted(ada.games.values_list("cleared", "kind"))
    assert games == [(10, "first"), (30, "first"), (48, "practice")]
    assert client_of(ada).get("leaderboards/all/").json()["me"]["cleared"] == 40
    assert list(Player.objects.all()) == [ada]


def test_practice_on_the_account_does_not_cost_a_guest_their_first_try(ada, clock):
    guest = make_guest()
    first_try = finish_on(YESTERDAY, guest, 30)
    finish(ada, first_try.deal, 48)
    browser_of(guest).post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert sorted(ada.games.values_list("kind", "cleared")) == [("first", 30), ("practice", 48)]


def test_signing_up_never_redirects_to_another_site(client, db):
    fields = {"username": "bob", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/account/sign-up/", fields).url == "/"


def test_renaming_shows_on_the_board_and_respects_lookalikes(ada, deal):
    finish(ada, deal, 40)
    Player.objects.create_user("bob")
    assert "is taken" in browser_of(ada).post("/account/", {"username": "B0B"}).text
    browser_of(ada).post("/account/", {"username": "Ada"})
    assert names_on_board() == ["Ada"]


def test_changing_the_password_keeps_this_browser_and_signs_out_others(ada):
    here, elsewhere = browser_of(ada), browser_of(ada)
    fields = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    assert "signs out your other devices" in here.get("/account/password/").text
    page = here.post("/account/password/", {"old_password": PASSWORD, **fields}, follow=True)
    assert "Other devices are signed out, and get no reminder" in page.text
    assert (can_sign_in(PASSWORD), can_sign_in(NEW_PASSWORD)) == (False, True)
    assert [each.get("/api/v1/me/").status_code for each in (here, elsewhere)] == [200, 401]


def test_a_token_is_shown_once_and_can_be_revoked(ada):
    browser = browser_of(ada)
    page = browser.post("/account/tokens/", follow=True)
    token = page.context["new_token"]
    assert ApiClient(token).get("me/").status_code == 200
    assert token not in browser.get("/account/").text
    address = re.search(r'href="(.*?/revoke/)"', page.text)[1]
    assert "Revoke this token?" in browser.get(address).text
    assert ApiClient(token).get("me/").status_code == 200
    browser.post(address)
    assert "already revoked" in browser.get(address, follow=True).text
    assert ApiClient(token).get("me/").status_code == 401


@pytest.mark.parametrize(("choice", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_changing_the_password_revokes_tokens_unless_told_not_to(ada, api, choice, status):
    browser = browser_of(ada)
    assert "Keep my API tokens" in browser.get("/account/password/").text
    fields = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    browser.post("/account/password/", {"old_password": PASSWORD, **fields, **choice})
    assert (can_sign_in(NEW_PASSWORD), api.get("me/").status_code) == (True, status)


def test_a_reset_by_mail_revokes_tokens_and_says_so(client, ada, api, settings, mailoutbox):
    settings.ACESUP_SENDS_MAIL = True
    Player.objects.update(email="ada@example.org")
    client.post("/account/reset/", {"email": "ADA@example.org"})
    send_mails()
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    fields = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    page = client.post(client.get(link).url, fields, follow=True)
    assert "The password of ada is changed" in page.text
    assert (can_sign_in(NEW_PASSWORD), api.get("me/").status_code) == (True, 401)
    assert "has expired" in client.get(link).text


def test_without_mail_the_operator_resets_a_password(client, ada, api, monkeypatch):
    assert "Forgot" in client.get("/account/sign-in/").text
    assert "acesup changepassword" in client.post("/account/reset/", {"email": "a@b.org"}).text
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    assert "Tokens revoked: 1" in call_command("changepassword", "ADA")
    assert (can_sign_in(NEW_PASSWORD), api.get("me/").status_code) == (True, 401)


def test_an_ended_session_leads_to_sign_in_and_a_guest_to_sign_up(client, db):
    assert client.post("/account/tokens/").url == "/account/sign-in/?next=/account/tokens/"
    assert browser_of(make_guest()).get("/account/").url == "/account/sign-up/?next=/account/"


def test_a_wrong_method_gets_a_page_of_the_site(client, db):
    page = client.get("/account/sign-out/")
    assert (page.status_code, 'class="masthead"' in page.text) == (405, True)


def test_an_account_becomes_a_bot_only_with_its_password(ada, deal):
    finish(ada, deal, 40)
    browser = browser_of(ada)
    assert 'href="/account/bot/"' in browser.get("/account/tokens/").text
    browser.post("/account/bot/", {"password": "a guess"})
    assert names_on_board() == ["ada"]
    assert "is a bot" in browser.post("/account/bot/", {"password": PASSWORD}, follow=True).text
    assert (names_on_board(), ranking(board="bots")) == ([], [(1, "ada", 40)])


def test_admin_makes_no_tokens_and_lists_no_games(ada, deal):
    operator = browser_of(Player.objects.create_superuser("operator", PASSWORD))
    assert operator.get("/admin/knox/authtoken/add/").status_code == 404
    game = finish(ada, deal, 40)
    selection = {"action": "delete_selected", "_selected_action": ada.pk}
    for page in (
        operator.get(f"/admin/accounts/player/{ada.pk}/delete/"),
        operator.post("/admin/accounts/player/", selection),
    ):
        assert ("Games: 1" in page.text, str(game.pk) in page.text) == (True, False)


def test_the_export_holds_every_game_and_no_hash(ada, api, deal):
    numbered = [Game(player=ada, number=number, rules="strict") for number in range(450)]
    Game.objects.bulk_create(numbered)
    game = finish(ada, deal, 40)
    text = b"".join(browser_of(ada).get("/account/export/").streaming_content).decode()
    export = json.loads(text)
    assert (export["username"], export["leagues"], len(export["games"])) == ("ada", [], 451)
    assert export["games"][0]["moves"] == game.moves.split()
    assert export["games"][0]["date"] == str(TODAY)
    assert ada.password not in text
    assert api.token not in text


def test_deleting_needs_the_password_and_leaves_nothing(ada, deal):
    finish(ada, deal, 40)
    browser_of(ada).post("/account/delete/", {"password": "a guess"})
    assert names_on_board() == ["ada"]
    browser_of(ada).post("/account/delete/", {"password": PASSWORD})
    assert client_of().get("leaderboards/today/").json()["histogram"] == [0] * 49
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_idle_guests_are_purged_after_60_days(deal, clock):
    named, idle, active = Player.objects.create_user("ada"), make_guest(), make_guest()
    finish(idle, deal, 40)
    keys = {each: browser_of(each).session.digest for each in (named, idle, active)}
    clock.shift(timedelta(days=59))
    start_numbered(active, 7, "standard")
    tasks.purge_guests()
    assert Player.objects.count() == 3
    clock.shift(timedelta(days=2))
    tasks.purge_guests()
    assert set(Player.objects.all()) == {named, active}
    assert set(Session.objects.values_list("pk", flat=True)) == {keys[named], keys[active]}


def test_a_guest_is_told_of_games_that_are_kept_unranked(ada, deal):
    guest = make_guest()
    for player in (ada, guest):
        finish(player, deal, 30)
    fields = {"username": "ada", "password": PASSWORD}
    page = browser_of(guest).post("/account/sign-in/", fields, follow=True).text
    assert f"played on {deal.date.day} {deal.date:%B}, so your game of that day" in page


def test_signing_up_while_signed_in_makes_no_second_account(ada):
    browser = browser_of(ada)
    assert browser.get("/account/sign-up/?next=/archive/").url == "/archive/"
    fields = {"username": "bob", "password": PASSWORD, "next": "/account/"}
    assert "already signed in as ada" in browser.post("/account/sign-up/", fields, follow=True).text
    assert list(Player.objects.all()) == [ada]


def test_a_reset_lifts_the_lock_on_wrong_passwords(client, ada, settings, mailoutbox, clock):
    settings.ACESUP_SENDS_MAIL = settings.ACESUP_RATE_LIMITS = True
    Player.objects.update(email="ada@example.org")
    for _ in range(11):
        can_sign_in("a guess")
    assert not can_sign_in(PASSWORD)
    client.post("/account/reset/", {"email": "ada@example.org"})
    send_mails()
    fields = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    client.post(client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url, fields)
    assert can_sign_in(NEW_PASSWORD)


def test_a_guest_with_very_many_games_is_purged_in_steps(db, clock):
    guest = make_guest()
    Game.objects.bulk_create(Game(player=guest, number=n, rules="strict") for n in range(300))
    clock.shift(timedelta(days=61))
    assert (tasks.purge_guests(), Game.objects.count()) == (True, 100)
    assert (purge_removed_players(), Player.objects.count()) == (False, 0)


def test_the_export_outlives_its_database_connection(transactional_db, ada):
    Game.objects.bulk_create(Game(player=ada, number=n, rules="strict") for n in range(450))
    Game.objects.update(started_at=ada.date_joined)
    text = ""
    for part in export_json(ada):
        text += part
        connection.close()
    assert sorted(game["number"] for game in json.loads(text)["games"]) == list(range(450))


def test_a_player_with_very_many_games_is_gone_at_once_and_deleted_in_steps(ada, deal):
    finish(ada, deal, 9)
    Game.objects.bulk_create(Game(player=ada, number=n, rules="strict") for n in range(500))
    program, other_device = client_of(ada), browser_of(ada)
    browser_of(ada).post("/account/delete/", {"password": PASSWORD})
    assert (Game.objects.count(), ranking()) == (301, [])
    assert (program.get("games/").status_code, other_device.get("/account/").status_code) == (
        401,
        302,
    )
    namesake = make_player("ada")
    while purge_removed_players():
        pass
    assert (Game.objects.count(), list(Player.objects.all())) == (0, [namesake])


def test_tokens_are_a_step_away_from_the_account_page(ada):
    browser = browser_of(ada)
    assert "Create a token" not in browser.get("/account/").text
    assert 'href="/account/tokens/"' in browser.get("/account/").text
    assert "Create a token" in browser.get("/account/tokens/").text


def test_very_many_attempts_at_puzzles_are_deleted_in_steps(ada):
    attempt = {"player": ada, "number": 1, "looked": False, "solved": False, "rated": False}
    Attempt.objects.bulk_create(Attempt(key=uuid4(), **attempt) for _ in range(2100))
    browser_of(ada).post("/account/delete/", {"password": PASSWORD})
    assert Attempt.objects.count() == 100
    assert (purge_removed_players(), Player.objects.count()) == (False, 0)


def test_the_tokens_page_is_short_and_reaches_every_token(ada):
    keys = [new_token(ada) for _ in range(25)]
    first, second = (browser_of(ada).get(reverse("new-token"), {"page": n}).text for n in (1, 2))
    assert [sum(key[:8] in page for key in keys) for page in (first, second)] == [20, 5]
    assert "page=2" in first
