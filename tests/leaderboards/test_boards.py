import csv
import re
from datetime import date
from html import unescape

import pytest

from common.players.models import Player
from games.models import Game
from leaderboards.services.standings import refresh
from tests.support.client import error_of
from tests.support.factories import (
    TODAY,
    TOMORROW,
    at,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    ranking,
)


def fill(deal, count):
    """Players on three scores, all finishing in the same microsecond."""
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(count))
    ended = {"deal": deal, "kind": "first", "status": "ended", "finished_at": at(TODAY, "09:00")}
    Game.objects.bulk_create(Game(player=p, cleared=30 + p.pk % 3, **ended) for p in players)
    refresh(players, [TODAY])


def test_ties_share_a_rank_and_are_listed_by_who_finished_first(deal):
    players = {name: make_player(name) for name in ("ada", "bob", "cy", "dee")}
    for name, cards in [("dee", 12), ("cy", 40), ("bob", 40), ("ada", 48)]:
        finish(players[name], deal, cards)
    assert ranking() == [(1, "ada", 48), (2, "cy", 40), (2, "bob", 40), (4, "dee", 12)]
    board = client_of(players["bob"]).get("leaderboards/today/", limit=1).json()
    assert (board["players"], board["me"]["rank"], board["percentile"]) == (4, 2, 33)
    assert [row["player"] for row in board["around_me"]] == ["ada", "cy", "bob", "dee"]
    assert {score: n for score, n in enumerate(board["histogram"]) if n} == {12: 1, 40: 2, 48: 1}


def test_bots_are_only_on_their_own_board(deal):
    assert finish(make_player("robot", bot=True), deal, 48)
    assert ranking(board="bots") == ranking("all", board="bots") == [(1, "robot", 48)]
    assert ranking() == ranking(board="best") == ranking("all") == []


def test_a_guest_sees_the_rank_they_would_have(ada, deal):
    guest = make_guest()
    finish(ada, deal, 40)
    finish(guest, deal, 30)
    board = browser_of(guest).get("/api/v1/leaderboards/today/").json()
    assert (board["players"], board["me"]["rank"], board["me"]["player"]) == (1, 2, None)


def test_totals_follow_iso_weeks_and_months(ada, clock):
    for day, cards in [((2025, 12, 28), 1), ((2025, 12, 29), 48), ((2026, 1, 4), 20)]:
        finish_on(date(*day), ada, cards)
    totals = {"2025-W52": 1, "2026-W01": 68, "2025-12": 49, "2026-01": 20, "all": 69}
    assert {period: ranking(period)[0][2] for period in totals} == totals
    [row] = client_of().get("leaderboards/2026-W01/").json()["results"]
    assert (row["days"], row["wins"]) == (2, 1)


def test_rows_link_to_replays_once_the_day_settles(client, ada, deal, clock):
    game = finish(ada, deal, 40)
    assert str(game.id) not in client.get(f"/leaderboard/{TODAY}/").text
    clock.move_to(at(TOMORROW, "00:30"))
    assert f"/games/{game.id}/" in client.get(f"/leaderboard/{TODAY}/").text


def test_your_own_row_shows_when_it_is_far_down(ada, deal):
    fill(deal, 120)
    finish(ada, deal, 3)
    page = browser_of(ada).get("/leaderboard/").text
    assert re.search(r'class="me".*?>121<.*?>ada</bdi>', page, re.DOTALL)


def test_paging_shows_each_tied_player_once_while_results_arrive(client, deal):
    fill(deal, 2100)
    seen, query = [], ""
    while query is not None:
        board = client.get(f"/api/v1/leaderboards/{TODAY}/?{query}").json()
        page = client.get(f"/leaderboard/{TODAY}/?{query}").text
        in_html = re.findall(
            r'class="rank">\s*<span[^>]*>([\d,]+)<.*?<bdi.*?>(.*?)<', page, re.DOTALL
        )
        assert in_html == [(f"{row['rank']:,}", row["player"]) for row in board["results"]]
        seen += [row["player"] for row in board["results"]]
        query = board["next"] and board["next"].partition("?")[2]
        finish(make_player(f"late {len(seen)}"), deal, 30 + len(seen) % 3)
    assert len(seen) == len(set(seen))
    assert {f"p{n}" for n in range(2100)} <= set(seen)


# Both boards are longer than a page. One that fits on a page needs fewer queries.
@pytest.mark.parametrize("players", [250, 1000])
@pytest.mark.parametrize("period", ["today", "all"])
def test_query_counts_are_constant(ada, api, deal, django_assert_num_queries, players, period):
    fill(deal, players)
    with django_assert_num_queries(16):
        api.start(finish=True)
    with django_assert_num_queries(8 if period == "today" else 7):
        api.get(f"leaderboards/{period}/", limit=200)
    browser = browser_of(ada)
    # The day's first request renews the session.
    browser.get("/stats/")
    with django_assert_num_queries(10 if period == "today" else 9):
        browser.get(f"/leaderboard/{period}/")


@pytest.mark.parametrize(
    "period", ["2026-03-12", "2026-W12", "2026-04", "2026-02-30", "2025-W53", "0000-01", "x"]
)
def test_a_future_or_impossible_period_is_404(client, deal, period):
    assert error_of(client_of().get(f"leaderboards/{period}/")) == (404, "not_found")
    assert client.get(f"/leaderboard/{period}/").status_code == 404


@pytest.mark.parametrize(
    "query", [{"board": "best"}, {"board": "x"}, {"cursor": "x"}, {"limit": 0}]
)
def test_a_bad_query_names_its_field(db, query):
    assert list(client_of().get("leaderboards/all/", **query).json()["fields"]) == list(query)


def test_csv_is_streamed_whole_and_holds_no_formula(client, deal):
    fill(deal, 2100)
    for name in ("@SUM", "-2+3", "+1", "李雷"):
        finish(make_player(name), deal, 48)
    response = client.get("/leaderboard/today/board.csv")
    text = b"".join(response.streaming_content).decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["player"] for row in rows[:4]] == ["'@SUM", "'-2+3", "'+1", "李雷"]
    assert (len(rows), {row["rank"] for row in rows}) == (2104, {"1", "5", "705", "1405"})


def test_pages_lead_back_as_well_as_on_and_a_guest_takes_nobodys_rank(deal):
    for number in range(200, 305):
        finish(make_player(f"p{number}"), deal, 20 + number % 3)
    guest = make_guest()
    finish(guest, deal, 21)
    browser, pages = browser_of(guest), []

    def follow(relation):
        [address] = re.findall(rf'rel="{relation}"\s+href="(.*?)"', pages[-1].text)
        pages.append(browser.get(unescape(address)))

    pages.append(browser.get("/leaderboard/"))
    for relation in ("next", "next", "prev", "prev"):
        follow(relation)
    rows = [page.context["page"].results for page in pages]
    assert rows[3:] == [rows[1], rows[0]]
    assert 'rel="prev"' not in pages[-1].text
    assert "Around you" in pages[0].text
    assert "Not ranked" in pages[0].text
