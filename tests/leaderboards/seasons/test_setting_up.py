from datetime import date, timedelta

import pytest

from acesup_site.accounts.services import delete_player
from leaderboards.seasons.models import Season
from leaderboards.seasons.services.finishing import end_early
from leaderboards.selectors.leagues import owner_id
from tests.support.client import error_of
from tests.support.factories import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    at,
    browser_of,
    client_of,
    finish_on,
    make_guest,
    make_player,
)

MARCH = {"name": "March", "first_day": str(TODAY), "last_day": "2026-03-31"}
FORM = {**MARCH, "weekdays": [1, 2, 3, 4, 5], "measure": "cleared", "sealed": "on"}


def test_the_owner_sets_one_up_through_the_api(league, api, bob):
    path = f"leagues/{league.pk}/seasons/"
    assert error_of(client_of(bob).post(path, **MARCH)) == (403, "forbidden")
    refused = api.post(path, **MARCH, weekdays=[1, 8]).json()
    assert refused["detail"] == f"weekdays: {refused['fields']['weekdays'][0]}"
    made = api.post(path, **MARCH, sealed=True, time_zone="europe/paris", weekdays=[5, 1, 1])
    assert made.status_code == 201
    season = made.json()
    assert (season["weekdays"], season["best"]) == ([1, 5], 4)
    assert (season["time_zone"], season["status"]) == ("Europe/Paris", "running")
    assert client_of(bob).get(path).json() == {"results": [season], "next": None}
    assert "one season at a time" in api.post(path, **MARCH).json()["detail"]


def test_the_forms_defaults_make_a_season(league, ada):
    browser, address = browser_of(ada), f"/leagues/{league.pk}/seasons/new/"
    form = browser.get(address).context["form"]
    answer = browser.post(address, {each.name: each.value() or "" for each in form})
    season = Season.objects.get()
    assert answer.url == f"/seasons/{season.pk}/"
    assert (season.name, season.first_day, season.last_day.day) == ("March 2026", TOMORROW, 31)
    assert season.sealed


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "\u200b"),
        ("first_day", str(YESTERDAY)),
        ("first_day", "03/04/2026"),
        ("last_day", "2026-02-30"),
        ("last_day", "2026-03-10"),
        ("last_day", "2027-03-12"),
        ("last_day", "9999-12-31"),
        ("best", "0"),
        ("best", "16"),
        ("best", "ten"),
        ("time_zone", "Paris"),
        ("time_zone", "../../etc"),
    ],
)
def test_a_wrong_value_is_named_and_the_form_keeps_what_was_typed(league, ada, api, field, value):
    page = browser_of(ada).post(f"/leagues/{league.pk}/seasons/new/", FORM | {field: value})
    assert list(page.context["form"].errors) == [field]
    assert f'id="id_{field}_error"' in page.text
    assert f'value="{value}"' in page.text
    refused = api.post(f"leagues/{league.pk}/seasons/", **FORM | {field: value})
    assert list(refused.json()["fields"]) == [field]
    assert not Season.objects.exists()


def test_rules_change_only_until_it_begins(new_season, ada, clock):
    season = new_season(first_day=TOMORROW, sealed=True)
    address, fields = f"/seasons/{season.pk}/change/", FORM | {"first_day": str(TOMORROW)}
    assert browser_of(ada).post(address, fields).url == f"/seasons/{season.pk}/"
    assert Season.objects.get().series.players.count() == 2
    clock.move_to(at(TOMORROW, "00:00"))
    assert browser_of(ada).post(address, fields | {"name": "Other"}).status_code == 403
    assert Season.objects.get().name == "March"


def test_ending_early_counts_the_closed_days_and_running_again_keeps_the_rules(
    new_season, league, ada, bob, clock
):
    season = new_season(days=10, best=2)
    finish_on(TODAY, bob, 30)
    finish_on(TOMORROW, ada, 48)
    clock.move_to(at(TOMORROW, "13:00"))
    assert browser_of(bob).post(f"/seasons/{season.pk}/", {"action": "end"}).status_code == 403
    page = browser_of(ada).post(f"/seasons/{season.pk}/", {"action": "end"}, follow=True)
    assert page.context["stage"] == "checking"
    page = browser_of(ada).post(f"/seasons/{season.pk}/", {"action": "confirm"}, follow=True)
    assert page.context["champions"] == ["bob"]
    assert "Run it again" in page.text
    again = browser_of(ada).get(f"/leagues/{league.pk}/seasons/new/").context["form"].initial
    assert (again["measure"], again["first_day"]) == ("cleared", TODAY + timedelta(2))
    assert (again["last_day"], again["best"]) == (TODAY + timedelta(11), 2)


def test_a_season_ended_on_its_first_day_is_called_off(new_season, ada):
    season = new_season(sealed=True)
    game = client_of(ada).post(f"seasons/{season.pk}/deals/today/games/", moves="d").json()
    browser_of(ada).post(f"/seasons/{season.pk}/", {"action": "end"})
    assert not Season.objects.exists()
    assert browser_of(ada).get(f"/games/{game['id']}/").status_code == 200


def test_joining_through_the_api(league):
    cy, path = client_of(make_player("cy")), f"invitations/{league.invite_code}/"
    assert [cy.post(path).json()["id"] for _ in range(2)] == [str(league.pk)] * 2
    assert league.memberships.count() == 3
    assert error_of(cy.post("invitations/old/")) == (404, "not_found")
    assert client_of(make_guest()).post(path).status_code == 400


def test_handing_the_league_over(league, ada, bob):
    members = f"/leagues/{league.pk}/members/"
    fields = {"action": "hand-over", "member": league.memberships.get(player=bob).pk}
    assert browser_of(bob).post(members, fields).status_code == 403
    browser_of(ada).post(members, fields)
    assert owner_id(league) == bob.pk
    delete_player(bob)
    assert owner_id(league) == ada.pk


@pytest.mark.parametrize(
    ("weekdays", "before", "offered"),
    [
        ("1234567", "December 2026, 12-18, 12-31", "January 2027, 01-02, 01-31"),
        ("1234567", "Office, 12-01, 12-31", "Office, 01-02, 01-31"),
        ("1234567", "Fortnight, 12-18, 12-31", "Fortnight, 01-02, 01-15"),
        ("1234567", "Autumn, 11-01, 12-31", "Autumn, 01-02, 03-03"),
        ("1234567", "December 2026, 12-28, 12-31", "January 2027, 01-02, 01-05"),
        ("1234567", "December 2026, 12-16, 12-19", "December 2026, 12-21, 12-24"),
        ("12345", "Work week, 12-14, 12-18", "Work week, 12-21, 12-25"),
        ("67", "Weekend, 12-26, 12-27", "Weekend, 01-02, 01-03"),
    ],
)
def test_a_season_is_run_again_for_a_month_or_for_as_many_days(
    new_season, league, ada, clock, weekdays, before, offered
):
    name, *days = before.split(", ")
    first, last = (date.fromisoformat(f"2026-{each}") for each in days)
    new_season(name=name, first_day=first, last_day=last, weekdays=list(map(int, weekdays)))
    clock.move_to(at(last + timedelta(1), "09:00"))
    again = browser_of(ada).get(f"/leagues/{league.pk}/seasons/new/").context["form"].initial
    assert "{name}, {first_day:%m-%d}, {last_day:%m-%d}".format(**again) == offered


def test_a_stored_name_that_would_now_be_refused_does_not_stop_a_change(new_season, ada):
    season, browser = new_season(first_day=TOMORROW), browser_of(ada)
    Season.objects.update(name="Admin Cup")
    address = f"/seasons/{season.pk}/change/"
    shown = browser.get(address).context["form"].initial
    fields = {name: value for name, value in shown.items() if value}
    assert "or its staff" in browser.post(address, fields | {"name": "Admin Cup 2"}).text
    browser.post(address, fields | {"last_day": TOMORROW})
    assert Season.objects.get().last_day == TOMORROW


def test_the_usual_number_of_best_days_follows_changed_dates(new_season, ada):
    season, browser = new_season(first_day=TOMORROW, days=22), browser_of(ada)
    address = f"/seasons/{season.pk}/change/"
    shown = browser.get(address).context["form"].initial
    fields = {name: value for name, value in shown.items() if value}
    browser.post(address, fields | {"last_day": TOMORROW + timedelta(2)})
    assert (season.best, Season.objects.get().best) == (14, 2)


def test_ending_early_keeps_the_share_of_days_that_count(new_season, ada, api, clock):
    season = new_season(days=36, best=24)
    for offset, cards in enumerate([10, 20, 30, 48]):
        finish_on(TODAY + timedelta(offset), ada, cards)
    clock.move_to(at(TODAY + timedelta(3), "13:00"))
    assert "best 2 days count." in browser_of(ada).get(f"/seasons/{season.pk}/").text
    end_early(season, ada)
    assert api.get(f"seasons/{season.pk}/").json()["best"] == 2
    assert api.get(f"seasons/{season.pk}/standings/").json()["results"][0]["total"] == 50


def test_an_offered_first_day_that_has_begun_in_the_east_is_questioned_once(league, ada, clock):
    clock.move_to(at(TODAY, "20:00"))
    browser, address = browser_of(ada), f"/leagues/{league.pk}/seasons/new/"
    fields = browser.get(address).context["form"].initial | {
        "sealed": "on",
        "time_zone": "Asia/Tokyo",
    }
    asked = browser.post(address, fields)
    assert "has already begun" in asked.text
    assert asked.context["form"]["offered_day"].value() is None
    assert asked.context["form"]["weekdays"].value() == list("1234567")
    assert browser.post(address, fields | {"offered_day": ""}).status_code == 302


def test_a_long_list_of_weekdays_gets_one_short_refusal(league, api):
    refused = api.post(f"leagues/{league.pk}/seasons/", **MARCH, weekdays=[9] * 5000)
    assert refused.json()["fields"] == {"weekdays": ["A week has 7 days: list each one once."]}


@pytest.mark.parametrize(
    "hidden",
    [
        {"measure": "skill", "best": "ten"},
        {"measure": "skill", "best": "99"},
        {"sealed": "", "time_zone": "Paris"},
        {"id": "x", "offered_day": "x"},
    ],
)
def test_the_form_is_not_refused_for_a_field_that_it_hides(league, ada, hidden):
    answer = browser_of(ada).post(f"/leagues/{league.pk}/seasons/new/", FORM | hidden)
    assert answer.url == f"/seasons/{Season.objects.get().pk}/"
