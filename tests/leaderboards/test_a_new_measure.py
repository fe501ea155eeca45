"""A measure is one small class: listing it is enough for it to appear everywhere."""

import pytest
from django.core.management import CommandError, call_command

from leaderboards.measures import MEASURES, Measure
from leaderboards.models import Entry
from leaderboards.seasons.models import Entrant
from leaderboards.services.leagues import create_league
from tests.support.factories import TODAY, TOMORROW, at, browser_of, finish_on, standings


class Forties(Measure):
    name = season_name = "forties"
    label = "Games of forty"

    def score(self, values):
        return sum(values.days_with(cards) for cards in range(40, 49))

    def naive_score(self, values):
        return sum(cards >= 40 for cards in values)


@pytest.fixture
def season(monkeypatch, ada, deal, clock):
    monkeypatch.setitem(MEASURES, "forties", Forties())
    rules = {"first_day": str(TODAY), "last_day": str(TOMORROW), "measure": "forties"}
    league = create_league(ada, "Ours")
    browser, form = browser_of(ada), f"/leagues/{league.pk}/seasons/new/"
    assert "Games of forty" in browser.get(form).text
    browser.post(form, {"name": "Cup", "weekdays": [*range(1, 8)], **rules})
    finish_on(TODAY, ada, 41)
    finish_on(TOMORROW, ada, 48)
    clock.move_to(at(TOMORROW, "13:00"))
    return league.seasons.get()


def test_it_has_a_tab_a_column_an_answer_a_file_and_a_season(season, ada, api, client):
    assert "?board=forties" in client.get("/leaderboard/all/").text
    page = client.get("/leaderboard/all/?board=forties").text
    assert '<th scope="col">Games of forty</th>' in page
    assert "<b>2</b>" in page
    [row] = api.get("leaderboards/all/", board="forties").json()["results"]
    assert (row["score"], row["cleared"], row["wins"]) == (2, 89, 1)
    download = client.get("/leaderboard/all/board.csv?board=forties").getvalue().decode("utf-8-sig")
    assert download.splitlines() == ["rank,player,cleared,days,wins,score", "1,ada,89,2,1,2"]
    assert standings(ada, season) == [(1, "ada", 2, 2)]
    assert "Games of forty" in browser_of(ada).get(f"/seasons/{season.pk}/").text


def test_the_audit_checks_and_mends_it(season):
    call_command("audit")
    Entry.objects.filter(board="all/forties").update(minus_score=-9)
    Entrant.objects.update(score=9)
    with pytest.raises(CommandError):
        call_command("audit")
    call_command("audit", "--rebuild")
    assert (Entry.objects.get(board="all/forties").minus_score, Entrant.objects.get().score) == (
        -2,
        2,
    )
