"""Walks every route as a stranger, a guest and a rival, looking for anything still secret."""

import re

import pytest
from django.test import Client

from common.players.models import Player
from games.analysis.reviews import request_review
from games.engine import read_deck
from games.services import deals
from games.services.games import start_daily
from leaderboards.challenges.services import share
from leaderboards.rooms import services as rooms
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, leave, share_board
from tests.support.factories import (
    DECK,
    TODAY,
    TOMORROW,
    WIN,
    at,
    browser_of,
    make_deal,
    make_guest,
    make_player,
    pick_the_known_deal,
)
from tests.support.jobs import analyse
from tests.support.rooms import deal_now, finish_in, make_room
from tests.support.routes import addresses

# The same for everyone, whatever the deal: their cards are examples.
FIXED = {"/how-to-play/", "/stored-pages.json", "/api/docs/", "/api/schema/"}
ENDS_THE_SESSION = {"/account/sign-out/", "/account/delete/"}


@pytest.mark.parametrize("moment", [at(TODAY, "12:00"), at(TOMORROW, "00:15")])
@pytest.mark.parametrize("who", ["stranger", "guest", "rival"])
def test_no_route_tells_a_secret(ada, deal, clock, who, moment):
    future = make_deal(TOMORROW.replace(day=20), DECK[::-1])
    # The same opening, so that showing it gives away nothing more.
    make_deal(TOMORROW)
    won, league = start_daily(ada, deal, WIN), create_league(ada, "Secret society")
    share_board(league, ada)
    challenge, _is_new = share(won)
    request_review(won, ada)
    analyse()
    viewer = {"stranger": lambda: None, "guest": make_guest, "rival": lambda: make_player("bob")}
    player = viewer[who]()
    own = [start_daily(player, deal, ["d"]).id] if player else []
    client = browser_of(player) if player else Client()
    clock.move_to(moment)

    undealt = read_deck(DECK)[8 if player else 4 :]
    cards = "|".join(f"{card}|{card.label}" for card in undealt)
    secrets = [deal.seed, future.seed, future.commitment, league.name, league.invite_code]
    secrets.append(league.board_code)
    leak = re.compile(rf"(?<![\w%#-])({cards})(?![\w-])|{'|'.join(secrets)}|(\bx\d\W+){{3}}")
    assert leak.search(browser_of(ada).get(f"/games/{won.id}/").text)

    values = {"id": [won.id, league.pk, *own], "day": ["today", TODAY, future.date]}
    assert walk(client, leak, code=[challenge.code], **values) > 30
    assert str(won.id) not in client.get(challenge.url).text


@pytest.mark.slow
@pytest.mark.parametrize("moment", [at(TODAY, "12:00"), at(TOMORROW, "00:31")])
@pytest.mark.parametrize(
    "who", ["stranger", "guest", "rival", "operator", "bot member", "late member", "past member"]
)
def test_no_route_shows_a_sealed_deal_to_anyone_but_its_players(ada, clock, who, moment):
    for day in (TODAY, TOMORROW):
        make_deal(day, DECK[::-1], ["d"])
    league, past, robot = create_league(ada, "Ours"), make_player("pat"), make_player("r", bot=True)
    for member in (past, robot):
        join(member, league.invite_code)
    season = create_season(league, ada, name="S", first_day=TODAY, last_day=TOMORROW, sealed=True)
    deal = deals.make_deal(season.series, TODAY, pick_the_known_deal)
    won, late = start_daily(ada, deal, WIN), make_player("lee")
    leave(league, past)
    join(late, league.invite_code)
    request_review(won, ada)
    analyse()
    viewer = {
        "guest": make_guest(),
        "rival": make_player("bob"),
        "operator": Player.objects.create_superuser("operator"),
        "bot member": robot,
        "late member": late,
        "past member": past,
    }.get(who)
    clock.move_to(moment)

    runs = (r"\W+".join(DECK[start : start + 4]) for start in range(0, 52, 4))
    leak = re.compile("|".join([*runs, deal.seed, deal.commitment, r"(\bx\d\W+){3}"]))
    assert leak.search(browser_of(ada).get(deal.url).text)
    client = browser_of(viewer) if viewer else Client()
    assert walk(client, leak, id=[won.id, league.pk, season.pk], day=["today", TODAY]) > 30
    for page in (f"deal/{deal.pk}/change/", f"game/{won.pk}/change/", "deal/", "game/"):
        text = client.get(f"/admin/games/{page}", follow=True).text
        assert not leak.search(text)
        assert f"/{won.pk}/change" not in text or viewer is None or not viewer.is_staff


@pytest.mark.parametrize("who", ["watcher", "latecomer", "rival"])
def test_no_route_shows_a_rooms_cards_or_moves_before_its_deal_is_over(ada, clock, who):
    make_deal(TODAY, DECK[::-1], ["d"])
    rival, late = make_player("bob"), make_player("lee")
    code = make_room(ada, rival, make_player("slow"))
    deal = deal_now(code, ada).room.deal
    won, given_up = finish_in(code, ada, 48), finish_in(code, rival, 0)
    rooms.join(code, late)
    viewer = {"rival": rival, "latecomer": late}.get(who)

    runs = (r"\W+".join(DECK[start : start + 4]) for start in range(4 * (who == "rival"), 52, 4))
    leak = re.compile("|".join([*runs, deal.seed, r"(\bx\d\W+){3}"]))
    assert leak.search(browser_of(ada).get(f"/games/{won.id}/").text)
    client = browser_of(viewer) if viewer else Client()
    assert walk(client, leak, id=[won.id, given_up.id], code=[code], day=["today"]) > 30


def walk(client, leak, **values):
    """Sends every method to every route. Returns how many were answered with 200."""
    bodies = {"moves": "d m11 d d d", "round": 9, "log": "d " * 12, "date": TODAY}
    answered = 0
    for address in sorted({*addresses(**values), "/admin/games/deal/"} - FIXED - ENDS_THE_SESSION):
        as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
        # Starting a game turns up cards by right, and a guest is no longer a stranger.
        may_write = not re.search(r"/guests/$|v1/games/$|v1/deals/.*/games/$|/runs/$", address)
        methods = [client.get, client.post, client.put] if may_write else [client.get]
        for send in methods:
            response = send(address, bodies, **({} if send == client.get else as_json))
            text = response.getvalue().decode()
            if address == "/api/v1/puzzles/" and response.status_code == 200:
                # The bank is public, and only a puzzle from a game could tell anything.
                text = str([each for each in response.json()["results"] if each["game"]])
            assert response.status_code < 500, address
            assert not leak.search(text), (address, leak.search(text))
            if "no-store" not in response["Cache-Control"]:
                assert re.fullmatch(r"/manifest.webmanifest|/leaderboard/.*/embed/", address)
            is_embed = re.fullmatch(r"/leaderboard/.*/embed/|/shared/.*", address)
            policy = response["Content-Security-Policy"]
            assert ("frame-ancestors 'none'" not in policy) == bool(is_embed), address
            answered += response.status_code == 200
    return answered
