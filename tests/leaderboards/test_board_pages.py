"""What a board's page shows besides its rows: the medals, and the viewer's own place."""

import re
from datetime import date

import pytest

from acesup_site.accounts.services import update_player
from games.services.games import start_daily
from games.services.records import set_voided
from tests.support.factories import (
    TODAY,
    TOMORROW,
    at,
    browser_of,
    dealing,
    finish,
    finish_day,
    finish_on,
    make_player,
    with_skill,
)


def reason(player, path="/leaderboard/"):
    page = browser_of(player).get(path).text
    reason = re.search(r'id="my-place">\s*<p>(.*?)</p>', page, re.DOTALL)
    return reason and reason[1].strip()


def test_players_who_tie_are_one_group_in_the_rows_and_each_has_a_medal(ada, deal):
    for name, cards in [("bob", 48), ("cy", 48), ("dee", 30), ("eve", 10)]:
        finish(make_player(name), deal, cards)
    finish(ada, deal, 30)
    page = browser_of(ada).get("/leaderboard/")
    assert re.findall(r'data-medal="(\d)"', page.text) == ["1", "1", "3", "3"]
    styles = [classes for *_cells, classes in page.context["ranking"]["lines"]]
    assert styles == ["", "tied", "", "me tied", ""]
    assert "Shared with 1 other." in page.text
    assert "Ahead of" not in page.text


def test_a_days_rows_give_the_deals_won(client, ada, deal):
    finish_day(ada, TODAY, 48, 48, 44)
    ((_row, _rank, details, score, _classes),) = client.get("/leaderboard/").context["ranking"][
        "lines"
    ]
    assert (details[-1], score) == ("2", "140")


def test_the_histogram_is_labelled_by_what_it_counts(client, deal):
    for number in range(10):
        finish(make_player(f"player{number}"), deal, 30)
    assert 'aria-label="Players by cards cleared. 30: 10."' in client.get("/leaderboard/").text


def test_the_best_of_the_day_is_on_no_page_and_still_in_the_api(client, ada, deal):
    finish(ada, deal, 9)
    finish(ada, deal, 48)
    for address in ("/leaderboard/", "/leaderboard/today/?board=best"):
        page = client.get(address)
        assert "Best of the day" not in page.text
        assert [row.cleared for row in page.context["page"].results] == [9]
    assert (
        client.get("/api/v1/leaderboards/today/?board=best").json()["results"][0]["cleared"] == 48
    )


def test_there_is_one_row_of_tabs_and_every_board_is_a_step_away(client, ada, deal):
    finish(ada, deal, 30)
    text = client.get("/leaderboard/").text
    before, _, folded = text.partition("More boards")
    assert (text.count('class="tabs'), "?board=" in before) == (1, False)
    for link in (f"{TODAY}/?board=bots", "W11/?board=skill", "board.csv"):
        assert link in folded


@pytest.mark.parametrize("path", [f"/leaderboard/{TODAY}/", "/leaderboard/2026-03/"])
def test_a_player_who_left_before_finishing_is_told_and_led_back(ada, deal, clock, path):
    assert reason(ada, path) == "You are not on this board yet."
    start_daily(ada, deal, dealing(12))
    assert "your game is not finished" in reason(ada, path)
    clock.move_to(at(TOMORROW, "00:10"))
    assert f'href="{deal.url}">Finish your game' in browser_of(ada).get(path).text


def test_a_voided_or_hidden_player_is_told(ada, deal):
    set_voided(finish(ada, deal, 30), voided=True)
    assert "was voided" in reason(ada)
    update_player(ada, is_hidden=True)
    assert "has hidden you" in reason(ada)


@pytest.mark.parametrize(
    ("day", "said"),
    [(27, "You need 4 more days"), (28, "A new one begins on 1 January."), (30, "Too few days")],
)
def test_a_months_board_asks_only_for_days_that_are_left(ada, clock, day, said):
    with_skill(finish_on(date(2026, 12, day), ada, 30), 0)
    clock.move_to(at(date(2026, 12, day), "13:00"))
    assert said in reason(ada, "/leaderboard/2026-12/?board=skill")


def test_a_stranger_sees_what_a_league_gives_and_its_maker_is_led_to_inviting(client, ada, deal):
    page = client.get("/leagues/").text
    assert ("Seasons with a champion" in page, "Choose a name to start" in page) == (True, True)
    made = browser_of(ada).post("/leagues/", {"name": "Ours"}, follow=True)
    assert "/leagues/join/" in made.text
    assert "the only one here" in browser_of(ada).get(f"/leagues/{made.context['league'].pk}/").text
