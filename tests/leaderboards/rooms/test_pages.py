"""A room's pages, without their scripts."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from common.players.models import Player
from leaderboards.rooms import services
from leaderboards.rooms.models import MOST_PLAYERS, Room
from tests.support.factories import DECK, browser_of, make_guest, make_player
from tests.support.rooms import deal_now, finish_in, game_in, make_room


@pytest.fixture
def ben(db):
    return make_player("ben")


@pytest.fixture
def code(ada, ben):
    return make_room(ada, ben)


def names_in(code):
    return [each.name for each in services.load_room(code, None).players]


def test_a_name_that_is_taken_keeps_the_way_into_the_room(client, code):
    ticket = client.get(f"/rooms/{code}/").context["ticket"]
    form = {"room": ticket, "next": f"/rooms/{code}/"}
    refused = client.post("/account/sign-up/", form | {"username": "ben"})
    assert f'name="room" value="{ticket}"' in refused.text
    page = client.post("/account/sign-up/", form | {"username": "cy"}, follow=True)
    assert "Waiting for <bdi>ada</bdi>" in page.text
    assert names_in(code) == ["ada", "ben", "cy"]


def test_signing_up_is_no_way_to_guess_codes(client, code):
    assert client.post("/account/sign-up/", {"username": "cy", "room": code}).status_code == 302
    assert names_in(code) == ["ada", "ben"]


def test_looking_at_a_room_does_not_join_it(code):
    browser = browser_of(make_player("cy"))
    assert "Join the room" in browser.get(f"/rooms/{code}/").text
    assert "2 players" in browser.get(f"/rooms/{code}/screen/").text
    assert names_in(code) == ["ada", "ben"]


@pytest.mark.parametrize("typed", ["AAAAAA", "a/b", "\0", "<b>"])
def test_a_wrong_code_says_so_and_can_be_typed_again(client, code, typed):
    page = client.get("/rooms/", {"code": typed})
    assert page.status_code == 404
    assert "No room has this code" in page.text
    assert 'name="code"' in page.text
    assert 'value="<b>"' not in page.text


def test_a_closed_room_says_so(client, code):
    Room.objects.update(played_at=timezone.now() - timedelta(days=2))
    for address in (f"/rooms/{code}/", f"/rooms/{code}/screen/", f"/rooms/?code={code}"):
        page = client.get(address)
        assert (page.status_code, "This room has closed" in page.text) == (410, True)


def test_a_full_room_says_so_before_and_after_a_try(ada):
    others = [Player.objects.create(username=f"p{each}") for each in range(MOST_PLAYERS - 1)]
    address = f"/rooms/{make_room(ada, *others)}/"
    page = Client().get(address).text
    assert "This room is full" in page
    assert 'name="username"' not in page
    page = browser_of(make_player("cy")).post(address, {"action": "join"}, follow=True)
    assert "it has 40 players" in page.text


def test_only_the_host_has_tools_and_can_use_them(code, ada, ben):
    address, browser = f"/rooms/{code}/", browser_of(ben)
    assert "Host’s tools" in browser_of(ada).get(address).text
    assert "Host’s tools" not in browser.get(address).text
    seat = services.load_room(code, ada).you.id
    for form in ({"action": "start"}, {"minutes": 0}, {"seat": seat}):
        assert 'class="note error"' in browser.post(address, form, follow=True).text
        for stranger in (Client(), browser_of(make_guest())):
            assert stranger.post(address, form).url == address
    room = Room.objects.get()
    assert (room.phase, room.time_limit, names_in(code)) == ("lobby", 300, ["ada", "ben"])


def test_the_host_turns_the_time_limit_off(code, ada):
    page = browser_of(ada).post(f"/rooms/{code}/", {"minutes": 0}, follow=True)
    assert "No time limit" in page.text


def test_no_page_shows_the_stock_or_a_rivals_game_while_the_deal_runs(client, code, ada, ben):
    deal_now(code, ada)
    finish_in(code, ada, 20)
    table = browser_of(ben).get(f"/rooms/{code}/")
    assert table.context["setup"]["game"]["dealt"] == DECK[:4]
    assert f'"{DECK[4]}"' not in table.text
    assert 'id="hint"' not in table.text
    assert str(game_in(code, ada).id) not in table.text
    waiting = browser_of(ada).get(f"/rooms/{code}/").text
    assert "You cleared 20" in waiting
    for page in (waiting, client.get(f"/rooms/{code}/screen/").text):
        assert str(game_in(code, ben).id) not in page
        assert "/review/" not in page


def test_of_two_equal_games_the_later_is_told_why_it_lost(code, ada, ben):
    deal_now(code, ada)
    finish_in(code, ben, 20)
    finish_in(code, ada, 20)
    page = browser_of(ada).get(f"/rooms/{code}/").text
    assert "You played like <bdi>ben</bdi>, who finished first" in page
