"""Walks the pages in a made-up language, looking for text that is not marked for translation."""

from collections import defaultdict

import pytest
from django.test import Client

from games.analysis.reviews import request_review
from games.services.choices import count_choices
from games.services.deadlines import settle_due_days
from games.services.games import start_numbered
from leaderboards.challenges.services import share
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, share_board
from tests.support.factories import (
    TODAY,
    YESTERDAY,
    browser_of,
    finish,
    finish_on,
    make_guest,
    make_player,
)
from tests.support.jobs import analyse
from tests.support.pseudo_language import unmarked
from tests.support.routes import addresses

pytestmark = pytest.mark.slow

NAMES = ("ada", "bob", "Third floor", "Spring", "CSV", "API", "JSON", "QR", "testserver")
ENDS_THE_SESSION = {"/account/sign-out/", "/account/delete/"}


def test_an_unmarked_sentence_is_found():
    html = '<p title="Hi there">ada <b>ηελλο</b> <br>Not marked.<code>d x1 m12</code></p>'
    assert unmarked(html, "ada") == {"Hi there", "Not marked."}


@pytest.mark.parametrize("who", ["stranger", "guest", "owner"])
def test_every_page_and_refusal_is_marked(pseudo_language, ada, deal, settings, who):
    settings.ACESUP_SENDS_MAIL = True
    bob, guest = make_player("bob"), make_guest()
    league = create_league(ada, "Third floor")
    join(bob, league.invite_code)
    share_board(league, ada)
    season = create_season(league, ada, name="Spring", first_day=TODAY, last_day=TODAY)
    games = [
        finish_on(YESTERDAY, ada, 20),
        finish_on(YESTERDAY, bob, 48),
        finish(ada, deal, 48),
        finish(guest, deal, 30),
        start_numbered(ada, 8, "standard", ["d"] * 12, finish=True),
    ]
    settle_due_days()
    count_choices()
    for game in games:
        request_review(game, game.player)
    while analyse():
        pass
    client = {"guest": browser_of(guest), "owner": browser_of(ada)}.get(who, Client())

    found, pages = defaultdict(list), 0
    for address in sorted(
        addresses(
            id=[league.pk, season.pk, *(game.pk for game in games)],
            day=["today", YESTERDAY],
            code=[league.invite_code, league.board_code, share(games[2])[0].code, "x"],
            number=[8],
        )
    ):
        if address.startswith(("/api/", "/admin/")):
            continue
        # An empty form brings out its refusals.
        for send in [client.get] if address in ENDS_THE_SESSION else [client.get, client.post]:
            response = send(address)
            if response.get("Content-Type", "").startswith("text/html") and response.content:
                pages += response.status_code == 200
                for text in unmarked(response.text, *NAMES):
                    found[text].append(address)
    assert not {text: places[0] for text, places in found.items()}
    assert pages > 20
