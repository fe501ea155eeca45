"""Requests to one room that arrive together."""

from functools import partial

import pytest
from django.utils import timezone

from common.players.models import Player
from games.models import Deal, Game
from leaderboards.models import League
from leaderboards.rooms import services
from leaderboards.rooms.models import MOST_PLAYERS, Room, Seat
from tests.support.factories import clearing, client_of
from tests.support.rooms import make_room
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def people(count):
    return [Player.objects.create(username=f"player {number}") for number in range(count)]


def test_a_room_deals_once_counts_one_win_and_makes_one_league():
    players = people(6)
    code = make_room(*players)
    services.start_deal(code, players[0])
    Room.objects.update(starts_at=timezone.now())

    def play(client):
        game = {"id": client.get(f"rooms/{code}/").json()["game"]}
        saved = client.save(game, clearing(7), finish=True)
        return saved.status_code, client.post(f"rooms/{code}/league/").status_code

    assert at_once([partial(play, client_of(each)) for each in players]) == [(200, 200)] * 6
    assert (Deal.objects.count(), League.objects.get().memberships.count()) == (1, 6)
    assert Seat.games_won.through.objects.get().game == Game.objects.earliest("finished_at")


def test_one_of_many_gets_the_last_place():
    players = people(MOST_PLAYERS + 4)
    code = make_room(*players[: MOST_PLAYERS - 1])
    joins = [partial(client_of(each).post, f"rooms/{code}/players/") for each in players[-5:]]
    assert sorted(each.status_code for each in at_once(joins)) == [200, 409, 409, 409, 409]
