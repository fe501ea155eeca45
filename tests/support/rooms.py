"""Rooms for tests that run inside Django. Every deal is the known deck, which WIN wins."""

from uuid import uuid4

from django.utils import timezone

from games.services.logs import save_log
from leaderboards.rooms import services
from leaderboards.rooms.models import Room, SpareDeal
from leaderboards.rooms.selectors import own_game
from tests.support.factories import clearing, pick_the_known_deal


def stock_deals(count=10):
    for _ in range(count):
        fields = pick_the_known_deal(uuid4().hex, None, "standard")
        SpareDeal.objects.create(rules="standard", fields=fields)


def make_room(host, *others):
    """Returns the room's code."""
    stock_deals()
    code = services.open_room(host).room.code
    for player in others:
        services.join(code, player)
    return code


def deal_now(code, host):
    """Starts the next deal, and skips its countdown."""
    services.start_deal(code, host)
    Room.objects.filter(code=code).update(starts_at=timezone.now())
    return services.load_room(code, host)


def game_in(code, player):
    return own_game(services.load_room(code, player))


def finish_in(code, player, cards):
    return save_log(game_in(code, player), clearing(cards), finish=True)
