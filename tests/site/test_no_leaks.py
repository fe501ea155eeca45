"""Walks every route as a stranger, a guest and a rival, looking for anything still secret."""

import re
from itertools import product

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from games import tasks
from games.analysis.reviews import request_review
from games.engine import read_deck
from games.services.games import start_daily
from leaderboards.services.leagues import create_league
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
)

# The same for everyone, whatever the deal: their cards are examples.
FIXED = {"/how-to-play/", "/api/docs/", "/api/schema/"}
ENDS_THE_SESSION = {"/account/sign-out/", "/account/delete/"}


def routes(patterns, prefix="/"):
    for entry in patterns:
        if not isinstance(entry, URLResolver):
            yield prefix + str(entry.pattern)
        elif entry.app_name != "admin":
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))


def addresses(values):
    for route in [*routes(get_resolver().url_patterns), "/admin/games/deal/"]:
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        template = re.sub(r"<.*?>", "{}", route)
        yield from (template.format(*each) for each in product(*(values[name] for name in names)))


@pytest.mark.parametrize("moment", [at(TODAY, "12:00"), at(TOMORROW, "00:15")])
@pytest.mark.parametrize("who", ["stranger", "guest", "rival"])
def test_no_route_tells_a_secret(ada, deal, clock, who, moment):
    future = make_deal(TOMORROW.replace(day=20), DECK[::-1])
    # The same opening, so that showing it gives away nothing more.
    make_deal(TOMORROW)
    won, league = start_daily(ada, deal, WIN), create_league(ada, "Secret society")
    request_review(won, ada)
    tasks.analyse()
    viewer = {"stranger": lambda: None, "guest": make_guest, "rival": lambda: make_player("bob")}
    player = viewer[who]()
    own = [start_daily(player, deal, ["d"]).id] if player else []
    client = browser_of(player) if player else Client()
    clock.move_to(moment)

    undealt = read_deck(DECK)[8 if player else 4 :]
    cards = "|".join(f"{card}|{card.label}" for card in undealt)
    secrets = [deal.seed, future.seed, future.commitment, league.name, league.invite_code]
    leak = re.compile(rf"(?<![\w%#-])({cards})(?![\w-])|{'|'.join(secrets)}|(\bx\d\W+){{3}}")
    assert leak.search(browser_of(ada).get(f"/games/{won.id}/").text)

    values = {
        "id": [won.id, league.pk, *own],
        "day": ["today", TODAY, future.date],
        "period": ["today", TODAY, future.date, "all"],
        "month": ["2026-03"],
        "username": ["ada"],
        "rules": ["standard"],
        **{name: ["x"] for name in ("number", "code", "start", "uidb64", "token")},
    }
    bodies = {"moves": "d m11 d d d", "round": 9, "log": "d " * 12, "played_on": TODAY}
    answered = 0
    for address in sorted(set(addresses(values)) - FIXED - ENDS_THE_SESSION):
        as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
        # Starting a game turns up cards by right, and a guest is no longer a stranger.
        may_write = not re.search(r"/guests/$|v1/games/$|/deals/.*/games/$", address)
        methods = [client.get, client.post, client.put] if may_write else [client.get]
        for send in methods:
            response = send(address, bodies, **({} if send == client.get else as_json))
            text = response.getvalue().decode()
            assert response.status_code < 500, address
            assert not leak.search(text), (address, leak.search(text))
            if "no-store" not in response["Cache-Control"]:
                assert address in ("/translations.js", "/manifest.webmanifest")
            answered += response.status_code == 200
    assert answered > 30
