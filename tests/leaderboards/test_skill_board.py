from datetime import timedelta

import pytest

from games.accuracy import accuracy
from games.models import Game
from games.services.records import set_voided
from leaderboards.models import Entry
from leaderboards.services.audit import audit_entries, audit_tallies
from leaderboards.services.leagues import create_league
from tests.support.factories import (
    TODAY,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    with_skill,
)

# TODAY is a Wednesday.
WEEK = "leaderboards/2026-W11/"


def play(player, *skills):
    """First tries on the days up to TODAY, oldest first."""
    days = [TODAY - timedelta(days=ago) for ago in range(len(skills))][::-1]
    return [
        with_skill(finish_on(day, player, 40), skill)
        for day, skill in zip(days, skills, strict=True)
    ]


def rows(path=WEEK, player=None):
    found = client_of(player).get(path, board="skill").json()["results"]
    return [(row["rank"], row["player"], row["skill"], row["days"]) for row in found]


def test_mean_accuracy_is_ranked_whatever_the_days_played(ada, clock):
    play(ada, *[-0.5] * 10)
    play(make_player("bob"), 0.1, -0.2, -0.3, 0, -0.1)
    play(make_player("cy"), -38, 0, 0.02)
    play(make_player("dee"), 0, 0)
    play(make_player("robot", bot=True), 0, 0, 0)
    assert rows() == [(1, "bob", -0.13, 3), (2, "ada", -0.5, 3), (3, "cy", -1.66, 3)]
    assert rows("leaderboards/2026-03/") == [(1, "bob", -0.1, 5), (2, "ada", -0.5, 10)]
    assert rows("leaderboards/all/") == [(1, "ada", -0.5, 10)]
    league = create_league(ada, "Ours")
    assert rows(f"leagues/{league.pk}/{WEEK}", ada) == [(1, "ada", -0.5, 3)]
    download = browser_of(ada).get("/leaderboard/all/board.csv?board=skill")
    assert (
        b"".join(download.streaming_content).splitlines()[1]
        == f"1,ada,400,10,0,-0.5,{accuracy(-0.5)}".encode()
    )
    assert not [*audit_entries(mend=False), *audit_tallies(mend=False)]


@pytest.mark.parametrize(
    ("skills", "mean"),
    [((0, 0, -1.6), 92.6), ((0.4, 0.3, -1.6), 92.6), ((0, 0, -30), 67.0), ((0, 0, -0.12), 99.9)],
)
def test_an_average_is_the_mean_of_the_games_accuracies(ada, api, clock, skills, mean):
    shown = [api.get(f"games/{game.id}/").json()["accuracy"] for game in play(ada, *skills)]
    assert sum(shown) / 3 == pytest.approx(mean, abs=0.05)
    [row] = api.get(WEEK, board="skill").json()["results"]
    assert (row["accuracy"], row["score"], api.get("me/").json()["accuracy"]) == (mean,) * 3
    for path in ("/leaderboard/2026-W11/?board=skill", "/players/ada/"):
        assert f"{mean}%" in browser_of(ada).get(path).text


def test_equal_figures_share_a_place_whatever_the_mean_skill(ada, clock):
    play(ada, 0.1, 0.1, 0.1)
    play(make_player("bob"), 0, -0.03, 0)
    play(make_player("cy"), 0, 0, -3)
    play(make_player("dee"), -1.1, -1.1, -1.1)
    assert [row[:3] for row in rows()] == [
        (1, "ada", 0.1),
        (1, "bob", -0.01),
        (3, "dee", -1.1),
        (4, "cy", -1),
    ]


@pytest.mark.parametrize("is_guest", [False, True])
def test_whoever_is_short_is_told_by_how_many_days(ada, clock, is_guest):
    player = make_guest() if is_guest else ada
    play(player, 0, 0, -0.3)
    month = client_of(player).get("leaderboards/2026-03/", board="skill").json()
    assert (month["me"], month["days_needed"]) == (None, 2)
    assert (
        "You need 2 more days" in browser_of(player).get("/leaderboard/2026-03/?board=skill").text
    )
    week = client_of(player).get(WEEK, board="skill").json()
    assert (week["me"]["skill"], week["days_needed"]) == (-0.1, 0)


def test_a_retry_adds_nothing_and_voiding_takes_a_day_away(ada, clock):
    games = play(ada, 0, 0, -0.3)
    with_skill(finish(ada, games[-1].deal, 48), -4)
    assert rows() == [(1, "ada", -0.1, 3)]
    set_voided(games[0], voided=True)
    assert rows() == []


def test_the_audit_notices_a_wrong_mean(ada, clock):
    play(ada, 0, 0, -0.3)
    Entry.objects.filter(board__endswith="skill").update(minus_score=-600)
    assert len(list(audit_entries(mend=True))) == 1
    assert rows()[0][2] == -0.1


def test_the_days_board_shows_skill_and_is_still_ranked_by_cards(ada, api, deal):
    with_skill(finish(ada, deal, 48), -1.25)
    with_skill(finish(make_player("bob"), deal, 30), 0)
    results = api.get("leaderboards/today/").json()["results"]
    assert [(row["player"], row["skill"]) for row in results] == [("ada", -1.25), ("bob", 0)]
    page = browser_of(ada).get("/leaderboard/").text
    assert f">{round(accuracy(-1.25))}%<" in page
    assert results[0]["accuracy"] == accuracy(-1.25)
    assert "Accuracy measures" in page
    download = browser_of(ada).get("/leaderboard/today/board.csv").getvalue().decode("utf-8-sig")
    assert download.splitlines()[:2] == [
        "rank,player,cleared,days,wins,accuracy,bonus,score",
        "1,ada,48,1,1,85.2,0,48",
    ]
    assert api.get("leaderboards/today/", board="skill").status_code == 400


def test_the_profile_charts_skill_and_names_the_costliest_mistake(ada, client, clock):
    first, second = play(ada, -1, -2)
    Game.objects.filter(pk=first.pk).update(skill_losses={"unused_gap": 1})
    Game.objects.filter(pk=second.pk).update(skill_losses={"unused_gap": 0.5, "wrong_move": 1.4})
    page = client.get("/players/ada/")
    assert len(page.context["accuracy_chart"]["dots"]) == 2
    assert "<h2>Leaving a gap unused</h2>" in page.text
    assert "a game would clear about 0.8 more cards" in page.text
