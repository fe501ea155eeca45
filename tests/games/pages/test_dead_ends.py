"""A page that cannot be shown says why, and what to do."""

from uuid import uuid4

import pytest

from games.services.games import start_daily
from games.services.records import set_voided
from leaderboards.services.leagues import create_league
from tests.support.factories import TOMORROW, at, browser_of, clearing, finish


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/deals/today/solution/", "opens in 13 hours"),
        ("/deals/2026-03-12/", "no deal for 2026-03-12"),
        ("/leagues/join/old/", "has been replaced"),
        ("/archive/2027-01/", "has not begun"),
        ("/leaderboard/2027-01/", "one that has begun"),
        ("/leaderboard/all/?board=best", "Only a day"),
        ("/players/nobody/", "no player of this name"),
        ("/practice/easy/1/", "standard, classic, strict"),
    ],
)
def test_a_404_names_its_cause(client, deal, address, words):
    page = client.get(address)
    assert page.status_code == 404
    assert words in page.text


def test_a_stranger_is_offered_sign_in_and_cannot_tell_what_exists(client, ada, deal):
    real = {"games": finish(ada, deal, 9).id, "leagues": create_league(ada, "Ours").id}
    for kind, id in real.items():
        pages = [client.get(f"/{kind}/{each}/") for each in (id, uuid4())]
        assert pages[0].context["detail"] == pages[1].context["detail"]
        assert f"/account/sign-in/?next=/{kind}/{id}/" in pages[0].text
    assert "30 minutes after the next deal" in client.get(f"/games/{real['games']}/").text


def test_the_result_says_that_the_deadline_ended_the_game(ada, deal, clock):
    game = start_daily(ada, deal, clearing(9))
    clock.move_to(at(TOMORROW, "00:31"))
    assert "closed before you finished" in browser_of(ada).get(f"/games/{game.id}/result/").text


def test_a_voided_game_says_so_wherever_its_player_sees_it(ada, deal):
    game = finish(ada, deal, 48)
    set_voided(game, voided=True)
    for address in (f"/games/{game.id}/result/", f"/games/{game.id}/", "/games/", "/archive/"):
        assert "voided" in browser_of(ada).get(address).text.lower(), address
