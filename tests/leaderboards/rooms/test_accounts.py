"""Rooms with hidden, closed, deleted and staff accounts, and a room's game outside its room."""

from io import StringIO

import pytest
from django.core.management import call_command

from acesup_site.accounts.services import delete_player, sign_up, update_player
from common.players.models import Player
from leaderboards.rooms import services
from tests.support.factories import browser_of, client_of, finish
from tests.support.rooms import deal_now, finish_in, make_room

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def rival():
    return sign_up("zebulon", None, viewer=None)


@pytest.fixture
def code(ada, rival):
    return make_room(ada, rival)


def rival_wins(code, ada, rival):
    deal_now(code, ada)
    games = finish_in(code, ada, 5), finish_in(code, rival, 9)
    services.load_room(code, None)
    return games


def column(code, viewer, name):
    return [row[name] for row in client_of(viewer).get(f"rooms/{code}/").json()["players"]]


def test_only_a_hidden_player_is_shown_their_name(code, ada, rival, client):
    rival_wins(code, ada, rival)
    update_player(rival, is_hidden=True)
    for browser, page in ((browser_of(ada), ""), (client, ""), (client, "screen/")):
        shown = browser.get(f"/rooms/{code}/{page}").text
        assert ("zebulon" in shown, "A friend" in shown) == (False, True)
    assert column(code, ada, "player") == ["A friend", "ada"]
    assert column(code, rival, "player") == ["zebulon", "ada"]


def test_a_room_leads_nobody_to_a_hidden_players_game(code, ada, rival):
    own, hidden = (str(game.pk) for game in rival_wins(code, ada, rival))
    update_player(rival, is_hidden=True)
    assert column(code, ada, "game") == [None, own]
    assert column(code, rival, "game") == [hidden, own]


@pytest.mark.parametrize("fields", [{"username": "admin", "is_staff": True}, {"is_hidden": True}])
def test_a_group_is_kept_by_a_player_whose_name_a_league_cannot_have(code, ada, fields):
    Player.objects.filter(pk=ada.pk).update(**fields)
    response = client_of(ada).post(f"rooms/{code}/league/")
    assert response.status_code == 200
    assert response.json()["league"]["name"] == "Friends"


@pytest.mark.parametrize("way", ["removed", "deleted", "closed"])
def test_the_tally_follows_the_standings_when_a_winner_is_gone(code, ada, rival, way):
    rival_wins(code, ada, rival)
    if way == "removed":
        services.remove(code, ada, rival.seats.get().pk)
    elif way == "deleted":
        delete_player(rival)
    else:
        update_player(rival, is_active=False)
    assert "You win!" in browser_of(ada).get(f"/rooms/{code}/").text
    assert column(code, ada, "wins") == [1]
    call_command("audit", stdout=StringIO())


def test_a_closed_account_is_dealt_no_game(code, ada, rival):
    update_player(rival, is_active=False)
    deal_now(code, ada)
    assert (ada.games.count(), rival.games.count()) == (1, 0)


def test_a_rooms_game_does_not_pass_for_the_days(code, ada, rival, api, deal):
    in_room, _theirs = rival_wins(code, ada, rival)
    daily = finish(ada, deal, 3)
    for game, room in ((in_room, code), (daily, None)):
        assert ("Room’s deal" in browser_of(ada).get(f"/games/{game.pk}/").text) == bool(room)
        assert api.get(f"games/{game.pk}/").json()["room"] == room


def test_a_rooms_log_cannot_use_up_the_days_first_try(code, ada, deal):
    deal_now(code, ada)
    log = browser_of(ada).get(f"/games/{finish_in(code, ada, 5).pk}/log.txt").text
    refused = client_of(ada).post("deals/today/games/", moves=log)
    assert (refused.status_code, "a room’s deal" in refused.json()["detail"]) == (400, True)
    assert not deal.games.exists()
