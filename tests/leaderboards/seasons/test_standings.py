import json
import random
from datetime import timedelta
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from acesup_site.accounts.services import delete_player, update_player
from acesup_site.staff.moderation import services as moderation
from common.jobs.models import Claim
from common.players.models import Player
from games.accuracy import accuracy
from games.models import Game, Series
from games.services.deadlines import settle_due_days
from games.services.games import branch, start_daily
from games.services.records import set_voided
from leaderboards.seasons.audit import audit_seasons
from leaderboards.seasons.models import Entrant, Season
from leaderboards.seasons.selectors.progress import Stage, stage_of
from leaderboards.seasons.services import finishing
from leaderboards.seasons.services.entrants import void_day
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, leave
from tests.support.factories import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    at,
    browser_of,
    clearing,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    ranking,
    sign_in_as,
    standings,
    with_skill,
)
from tests.support.jobs import analyse

# The day on which the title of a season that ended TODAY becomes final.
CHECKED = TOMORROW + timedelta(1)


def champions(player, season):
    return client_of(player).get(f"seasons/{season.pk}/").json()["champions"]


@pytest.mark.parametrize("measure", ["cleared", "skill"])
@pytest.mark.parametrize("seed", range(4))
def test_standings_equal_a_naive_sum(new_season, league, ada, bob, clock, seed, measure):
    chance = random.Random(seed)
    players = [ada, bob, *(make_player(name) for name in ("cy", "dee", "eve"))]
    weekdays, best = chance.sample(range(1, 8), 5), chance.randint(1, 5)
    season = new_season(days=10, weekdays=weekdays, measure=measure, best=best)
    for player in players:
        join(player, league.invite_code)
    figures = {player.username: [] for player in players}
    for day in (YESTERDAY + timedelta(offset) for offset in range(12)):
        counts = day in (TODAY + timedelta(n) for n in range(10)) and day.isoweekday() in weekdays
        for player in chance.sample(players, chance.randint(2, 5)):
            cards, skill = chance.choice([0, 30, 30, 48]), chance.choice([0, -0.5, -2, -30])
            with_skill(finish_on(day, player, cards), skill)
            with_skill(finish_on(day, player, 47, "13:00"), 1)
            clock.move_to(at(day, "14:00"))
            if counts and chance.random() < 0.1:
                void_day(season, ada, season.entrants.get(player=player).pk, day, "Helped")
            elif counts:
                figures[player.username].append(cards if measure == "cleared" else skill)
    assert not list(audit_seasons(mend=False))
    clock.shift(timedelta(days=2))
    least = 1 if measure == "cleared" else (len(season.days) + 1) // 2
    totals = {
        name: sum(sorted(days)[-best:])
        if measure == "cleared"
        else fmean(max(-5, each) for each in days)
        for name, days in figures.items()
        if len(days) >= least
    }
    rows = standings(ada, season)
    assert {name: total for _, name, total, _ in rows[: len(totals)]} == pytest.approx(
        totals, abs=0.0051
    )
    ranked_by = totals
    if measure == "skill":
        found = client_of(ada).get(f"seasons/{season.pk}/standings/").json()["results"]
        ranked_by = {row["player"]: row["accuracy"] for row in found[: len(totals)]}
        means = {name: fmean(map(accuracy, figures[name])) for name in totals}
        assert ranked_by == pytest.approx(means, abs=0.051)
    for rank, name, _total, days in rows[: len(totals)]:
        assert rank == 1 + sum(other > ranked_by[name] for other in ranked_by.values())
        assert days == len(figures[name])
    assert champions(ada, season) == [name for name in totals if (1, name) in [r[:2] for r in rows]]
    assert not list(audit_seasons(mend=False))


def test_the_grid_the_csv_and_the_text_show_counted_and_dropped_days(new_season, ada, bob, clock):
    season = new_season(best=1)
    update_player(bob, username="@everyone")
    for day, player, cards in [(TODAY, ada, 30), (TOMORROW, ada, 40), (TOMORROW, bob, 35)]:
        finish_on(day, player, cards)
    clock.move_to(at(TOMORROW, "13:00"))
    page = browser_of(ada).get(f"/seasons/{season.pk}/")
    assert '<td class="counted">40</td><td class="dropped">30' in page.text
    assert "#1 ada: 40\n#2 @\u200beveryone: 35" in page.context["chat_text"]
    download = browser_of(ada).get(f"/seasons/{season.pk}/standings.csv")
    assert b"".join(download.streaming_content).decode("utf-8-sig").splitlines() == [
        f"rank,player,total,days,{TODAY},{TOMORROW}",
        "1,ada,40,2,dropped 30,40",
        "2,'@everyone,35,1,,35",
    ]


def test_a_finished_season_stays_with_its_champions(new_season, league, ada, bob, deal, clock):
    season, cy = new_season(days=1), make_player("cy")
    join(cy, league.invite_code)
    finish(ada, deal, 10)
    finish(bob, deal, 40)
    start_daily(cy, deal, clearing(40))
    clock.move_to(at(CHECKED, "00:29"))
    assert champions(ada, season) == []
    clock.move_to(at(CHECKED, "00:30"))
    assert champions(ada, season) == ["bob", "cy"]
    exported = json.loads(browser_of(bob).get("/account/export/").getvalue())
    assert exported["seasons"][0]["final"]["rank"] == 1
    update_player(bob, username="robert")
    join(make_player("bob"), league.invite_code)
    leave(league, bob)
    delete_player(cy)
    assert standings(ada, season) == [(1, "robert", 40, 1), (1, None, 40, 1), (3, "ada", 10, 1)]
    assert "A former player" in browser_of(ada).get(f"/leagues/{league.pk}/seasons/").text
    call_command("audit")
    assert (
        b"1,A former player,40"
        in browser_of(ada).get(f"/seasons/{season.pk}/standings.csv").getvalue()
    )
    Entrant.objects.filter(player=ada).update(score=48)
    with pytest.raises(CommandError):
        call_command("audit")


def test_a_deletion_before_anyone_has_looked_hands_on_no_title(new_season, ada, bob, deal, clock):
    season = new_season(days=1)
    finish(ada, deal, 10)
    finish(bob, deal, 40)
    clock.move_to(at(TOMORROW, "00:30"))
    delete_player(bob)
    clock.move_to(at(CHECKED, "00:30"))
    assert champions(ada, season) == [None]


def test_a_skill_season_waits_for_its_last_figures(new_season, ada, bob, deal, clock):
    season = new_season(days=1, measure="skill")
    finish(ada, deal, 40)
    start_daily(bob, deal, clearing(3))
    clock.move_to(at(CHECKED, "00:31"))
    assert champions(ada, season) == []
    assert "still being finished or measured" in browser_of(ada).get(f"/seasons/{season.pk}/").text
    new_season(first_day=CHECKED, name="Summer")
    settle_due_days()
    analyse()
    assert not Game.objects.filter(skill=None).exists()
    assert champions(ada, season)[0] == "ada"


def test_voiding_is_for_the_season_only_has_a_reason_and_can_be_undone(new_season, ada, bob, deal):
    season = new_season()
    finish(ada, deal, 10)
    finish(bob, deal, 48)
    day, entrant = f"/seasons/{season.pk}/days/{TODAY}/", season.entrants.get(player=bob).pk
    assert browser_of(bob).post(day, {"entrant": entrant, "reason": "x"}).status_code == 403
    assert "Give a reason" in browser_of(ada).post(day, {"entrant": entrant, "reason": " "}).text
    browser_of(ada).post(day, {"entrant": entrant, "reason": "Saw <b>my</b> screen"})
    assert standings(bob, season) == [(1, "ada", 10, 1), (2, "bob", 0, 0)]
    assert "Saw &lt;b&gt;my" in browser_of(bob).get(f"/seasons/{season.pk}/").text
    assert ranking()[0] == (1, "bob", 48)
    browser_of(ada).post(day, {"restore": entrant})
    assert standings(bob, season)[0] == (1, "bob", 48, 1)


def test_the_grid_the_csv_and_the_text_show_the_mean_of_the_days(new_season, ada, bob, clock):
    season = new_season(measure="skill")
    for day, player, skill in [(TODAY, ada, -1.6), (TOMORROW, ada, -28.79), (TOMORROW, bob, 0.1)]:
        with_skill(finish_on(day, player, 40), skill)
    clock.move_to(at(TOMORROW, "13:00"))
    page = browser_of(ada).get(f"/seasons/{season.pk}/")
    assert '<td class="total">39.5%</td>' in page.text
    assert '<td class="counted">1.1%</td><td class="counted">77.9%</td>' in page.text
    assert "#1 bob: 100.0%\n#2 ada: 39.5%" in page.context["chat_text"]
    assert "earlier way of averaging" not in page.text
    assert ">1.1%<" in browser_of(ada).get(f"/seasons/{season.pk}/days/{TOMORROW}/").text
    download = browser_of(ada).get(f"/seasons/{season.pk}/standings.csv")
    assert download.getvalue().decode("utf-8-sig").splitlines() == [
        f"rank,player,total,days,{TODAY},{TOMORROW},accuracy,accuracy {TODAY},accuracy {TOMORROW}",
        "1,bob,0.1,1,,0.1,100.0,,100.0",
        "2,ada,-3.3,2,-1.6,-5.0,39.5,77.9,1.1",
    ]


@pytest.mark.parametrize("how", ["joins", "brings a guest's game", "brings an unfinished one"])
@pytest.mark.parametrize("when", ["00:10", "12:00"])
def test_nothing_that_arrives_after_the_last_day_takes_the_title(
    new_season, league, ada, bob, deal, clock, how, when
):
    season, late = new_season(days=1), make_player("cy") if how == "joins" else make_guest()
    finish(ada, deal, 10)
    start_daily(late, deal, clearing(47), finish="unfinished" not in how)
    clock.move_to(at(TOMORROW, when))
    settle_due_days()
    join(late, league.invite_code) if how == "joins" else sign_in_as(bob, late)
    assert not list(audit_seasons(mend=False))
    clock.move_to(at(CHECKED, "00:30"))
    assert champions(ada, season) == ["ada"]


def test_a_guests_second_try_does_not_void_the_members_own_game(new_season, ada, bob, deal, clock):
    season, guest = new_season(days=1), make_guest()
    for player, cards in ((ada, 10), (bob, 20), (guest, 48)):
        finish(player, deal, cards)
    clock.move_to(at(TOMORROW, "12:00"))
    sign_in_as(bob, guest)
    clock.move_to(at(CHECKED, "00:30"))
    assert champions(ada, season) == ["bob"]


def test_a_days_page_offers_no_new_game_in_the_middle_of_a_rivals(
    new_season, ada, bob, deal, clock
):
    address, game = f"/seasons/{new_season().pk}/days/{TODAY}/", finish(bob, deal, 48)
    clock.move_to(at(TOMORROW, "20:00"))
    assert f'{deal.url}?again">Play this deal' in browser_of(ada).get(address).text
    branch(ada, game, 2)
    assert f'{deal.url}">Continue your unfinished game' in browser_of(ada).get(address).text


def test_the_owner_has_a_day_to_check_the_last_replays(new_season, ada, bob, deal, clock):
    season = new_season(days=1)
    finish(ada, deal, 10)
    game = finish(bob, deal, 48)
    clock.move_to(at(TOMORROW, "20:00"))
    assert f"/games/{game.pk}/" in browser_of(ada).get(f"/seasons/{season.pk}/days/{TODAY}/").text
    assert browser_of(bob).post(f"/seasons/{season.pk}/", {"action": "confirm"}).status_code == 403
    void_day(season, ada, season.entrants.get(player=bob).pk, TODAY, "Helped")
    browser_of(ada).post(f"/seasons/{season.pk}/", {"action": "confirm"})
    assert champions(bob, season) == ["ada"]
    new_season(first_day=TOMORROW, name="Summer")
    page = browser_of(bob).get(f"/leagues/{season.league_id}/").text
    assert ("Summer" in page, "Won by" in page, "All seasons" in page) == (True, True, True)


def test_a_void_that_lands_as_the_season_is_being_finished_counts(
    new_season, ada, bob, deal, clock, monkeypatch
):
    season = new_season(days=1)
    finish(ada, deal, 10)
    game = finish(bob, deal, 48)
    clock.move_to(at(CHECKED, "00:30"))
    monkeypatch.setattr(finishing, "lock_league", lambda pk: set_voided(game, voided=True))
    assert champions(ada, season) == ["ada"]


@pytest.mark.parametrize("damage", [{"score": 1}, {"cleared": ""}, {"is_withdrawn": True}])
def test_the_audit_mends_a_running_seasons_standings(new_season, ada, deal, damage):
    season = new_season()
    finish(ada, deal, 10)
    Entrant.objects.filter(player=ada).update(**damage)
    assert len(list(audit_seasons(mend=True))) == 1
    assert (standings(ada, season), list(audit_seasons(mend=False))) == ([(1, "ada", 10, 1)], [])


def test_a_season_with_an_unknown_zone_stops_no_other(new_season, ada, work, clock):
    dates = {"first_day": TODAY, "last_day": TOMORROW}
    broken = create_season(create_league(ada, "B"), ada, name="B", sealed=True, **dates)
    season = new_season(days=1)
    Series.objects.filter(season=broken).update(time_zone="Nowhere/Land")
    assert browser_of(ada).get("/").status_code == 200
    clock.move_to(at(CHECKED, "00:30"))
    work()
    assert Season.objects.get(pk=season.pk).finished_at
    assert Claim.objects.filter(job="seasons", key=broken.pk.hex).exists()


def test_a_days_page_lists_results_and_then_voided_games(new_season, league, ada, bob, clock):
    season, cy, dee = new_season(), make_player("cy"), make_player("dee")
    for player in (cy, dee):
        join(player, league.invite_code)
    finish_on(TODAY, dee, 48)
    for player, cards in [(ada, 0), (bob, 48), (cy, 20)]:
        finish_on(TOMORROW, player, cards)
    clock.move_to(at(TOMORROW, "13:00"))
    void_day(season, ada, season.entrants.get(player=bob).pk, TOMORROW, "Helped")
    rows = browser_of(ada).get(f"/seasons/{season.pk}/days/today/").context["results"]
    assert [(each["row"].name, each["cleared"]) for each in rows] == [
        ("cy", 20),
        ("ada", 0),
        ("bob", 48),
    ]


def test_a_game_left_on_a_day_that_does_not_count_holds_no_season_up(new_season, ada, deal, clock):
    season = new_season(days=2, weekdays=[TOMORROW.isoweekday()])
    start_daily(ada, deal, clearing(3))
    clock.move_to(at(CHECKED, "00:31"))
    assert stage_of(Season.objects.get(pk=season.pk)) is Stage.CHECKING


@pytest.mark.parametrize("hidden_on", [TODAY, TOMORROW])
def test_undoing_a_hiding_gives_a_title_back(new_season, ada, bob, deal, clock, hidden_on):
    season, operator = new_season(days=1), Player.objects.create_superuser("operator")
    finish(ada, deal, 10)
    finish(bob, deal, 40)
    clock.move_to(at(hidden_on, "20:00"))
    hiding = moderation.act(operator, "hide", bob)
    clock.move_to(at(CHECKED, "00:30"))
    assert champions(ada, season) == ["ada"]
    moderation.undo(operator, hiding)
    assert champions(ada, season) == ["bob"]
    assert standings(ada, season) == [(1, "bob", 40, 1), (2, "ada", 10, 1)]
    assert not list(audit_seasons(mend=False))


def test_ending_early_after_a_weekend_leaves_a_day_to_check(new_season, ada, bob, deal, clock):
    season, monday = new_season(days=20, weekdays=[1, 2, 3, 4, 5]), TODAY + timedelta(5)
    finish(bob, deal, 40)
    clock.move_to(at(monday, "23:00"))
    finishing.end_early(season, ada)
    clock.shift(timedelta(hours=24))
    assert champions(ada, season) == []
    clock.shift(timedelta(hours=2))
    assert champions(ada, season) == ["bob"]


def test_the_operators_void_has_a_reason_and_no_undo_for_the_owner(new_season, ada, bob, deal):
    address = f"/seasons/{new_season().pk}/"
    set_voided(finish(bob, deal, 40), voided=True)
    for page in (address, f"{address}days/{TODAY}/"):
        text = browser_of(ada).get(page).text
        assert ("runs this site has voided it" in text, "Undo voiding" in text) == (True, False)
