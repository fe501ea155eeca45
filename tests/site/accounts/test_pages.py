import re
from datetime import timedelta

from acesup_site.accounts import tasks
from acesup_site.accounts.models import Player
from games.models import Game
from games.services.starting import start_numbered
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


def test_signing_in_adopts_a_guests_game_only_on_days_the_account_has_none(ada, clock):
    guest = make_guest()
    finish_on(YESTERDAY, ada, 10)
    finish_on(YESTERDAY, guest, 48)
    finish_on(TODAY, guest, 30)
    browser_of(guest).post("/account/sign-in/", {"username": "ADA", "password": PASSWORD})
    assert sorted(Game.objects.values_list("player", "cleared")) == [(ada.pk, 10), (ada.pk, 30)]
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
    here.post("/account/password/", {"old_password": PASSWORD, **fields})
    assert (can_sign_in(PASSWORD), can_sign_in(NEW_PASSWORD)) == (False, True)
    assert [each.get("/api/v1/me/").status_code for each in (here, elsewhere)] == [200, 401]


def test_a_token_is_shown_once_and_can_be_revoked(ada):
    browser = browser_of(ada)
    page = browser.post("/account/tokens/", follow=True)
    token = page.context["new_token"]
    assert ApiClient(token).get("me/").status_code == 200
    assert token not in browser.get("/account/").text
    browser.post(re.search(r'formaction="(.*?)"', page.text)[1])
    assert ApiClient(token).get("me/").status_code == 401


def test_a_password_is_reset_by_mail_only_where_mail_is_set_up(client, ada, settings, mailoutbox):
    assert client.get("/account/reset/").status_code == 404
    assert "Forgot" not in client.get("/account/sign-in/").text
    settings.ACESUP_SENDS_MAIL = True
    browser_of(ada).post("/account/email/", {"email": "ada@example.org", "password": PASSWORD})
    client.post("/account/reset/", {"email": "ADA@example.org"})
    form = client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD))
    assert can_sign_in(NEW_PASSWORD)


def test_the_export_holds_every_game_and_no_hash(ada, api, deal):
    game = finish(ada, deal, 40)
    export = browser_of(ada).get("/account/export/")
    assert export.json()["games"][0]["moves"] == game.moves.split()
    assert ada.password not in export.text
    assert api.token not in export.text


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
    clock.shift(timedelta(days=59))
    start_numbered(active, 7, "standard")
    tasks.purge_guests()
    assert Player.objects.count() == 3
    clock.shift(timedelta(days=2))
    tasks.purge_guests()
    assert set(Player.objects.all()) == {named, active}
