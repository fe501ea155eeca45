from datetime import date, timedelta

import pytest

from acesup_site.accounts.services import update_player
from games.models import Game
from games.services.games import load_own_game, start_daily
from games.solver import MistakeKind
from tests.support.factories import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    at,
    browser_of,
    finish_on,
    make_player,
    with_skill,
)


def streaks(api):
    me = api.get("me/").json()
    return me["streak"], me["best_streak"]


def test_me_sums_up_first_tries(ada, api, clock):
    for days_ago, cards in [(6, 48), (5, 30), (4, 31), (1, 40)]:
        finish_on(TODAY - timedelta(days=days_ago), ada, cards)
    expected = {"played": 4, "wins": 1, "average": 37.2, "streak": 1, "best_streak": 3}
    expected["skill"] = expected["accuracy"] = None
    assert (
        api.get("me/").json() == api.get("players/ADA/").json() == {"username": "ada", **expected}
    )


@pytest.mark.parametrize("zone", ["UTC", "America/New_York", "Pacific/Kiritimati"])
@pytest.mark.parametrize("times", [("23:59", "00:01"), ("00:30", "23:30")])
def test_a_streak_is_deal_dates_whatever_the_hours_or_zone(ada, api, clock, settings, zone, times):
    settings.TIME_ZONE = zone
    # New York's clocks go forward in the night between these two.
    for day, clock_time in zip((date(2026, 3, 7), date(2026, 3, 8)), times, strict=True):
        finish_on(day, ada, 20, clock_time)
    clock.move_to(at(date(2026, 3, 9), "23:59"))
    assert streaks(api) == (2, 2)
    clock.move_to(at(date(2026, 3, 10), "00:00"))
    assert streaks(api) == (0, 2)


def test_a_streak_lives_while_yesterdays_game_can_be_finished(ada, api, deal, clock):
    finish_on(YESTERDAY, ada, 20)
    start_daily(ada, deal, ["d"])
    clock.move_to(at(TOMORROW, "00:10"))
    assert streaks(api) == (1, 1)


def test_a_hidden_player_has_no_public_profile(client, ada, clock):
    finish_on(TODAY, ada, 40)
    assert len(client.get("/players/ada/").context["latest"]) == 1
    update_player(ada, is_hidden=True)
    assert client.get("/players/ada/").status_code == 404


def test_a_profile_shows_accuracy_over_time_flawless_games_and_the_spread(client, ada, clock):
    games = [(40, -3, [(1, False)]), (48, -0.1, [(1, True)]), (48, -0.6, [(1, True)])]
    for ago, (cards, skill, choices) in enumerate(games):
        with_skill(finish_on(TODAY - timedelta(days=3 - ago), ada, cards), skill, choices)
    page = client.get("/players/ada/")
    assert dict(page.context["figures"])["Flawless games"] == 1
    assert page.context["histogram"]["counts"] == "40: 1. 48: 2."
    first, second, third = (dot["y"] for dot in page.context["accuracy_chart"]["dots"])
    assert second < third < first
    assert all(figure in page.text for figure in ("82.0%", "50%", "100%", "96%"))


def test_only_the_profile_of_a_bot_says_that_it_is_one(client, ada, deal):
    make_player("robo", bot=True)
    assert "A program plays" in client.get("/players/robo/").text
    assert "A program plays" not in client.get("/players/ada/").text


def test_the_costliest_kind_of_mistake_leads_its_player_to_puzzles(client, ada, deal):
    cheap, costly, *_others = MistakeKind
    with_skill(finish_on(YESTERDAY, ada, 40), -3, [(1, False)])
    Game.objects.update(skill_losses={cheap: 1, costly: 2})
    link = f"/puzzles/for/{costly}/"
    assert link in browser_of(ada).get("/stats/").text
    assert link not in client.get("/players/ada/").text
    assert browser_of(ada).get(link, follow=True).status_code == 200


def test_a_game_that_the_deadline_ended_does_not_choose_the_puzzles(ada, deal, clock):
    game = start_daily(ada, deal, ["d"])
    clock.move_to(at(TOMORROW, "12:00"))
    with_skill(load_own_game(game.id, ada), -30, [(1, False)])
    Game.objects.update(skill_losses={MistakeKind.STOPPED_EARLY: 30})
    page = browser_of(ada).get("/stats/").text
    assert ("1% accuracy" in " ".join(page.split()), "/puzzles/for/" in page) == (True, False)


def test_the_calendar_opens_on_the_last_month_that_was_played_in(ada, clock):
    def month():
        return browser_of(ada).get("/stats/").context["month"]

    assert month() == date(2026, 3, 1)
    finish_on(date(2026, 2, 28), ada, 30)
    assert month() == date(2026, 2, 1)
    finish_on(TODAY, ada, 30)
    assert month() == date(2026, 3, 1)
