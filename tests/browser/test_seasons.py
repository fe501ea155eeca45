"""A season from its invite link to its champion, as three people on phones would run it."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.analysis.skill import measure_games
from games.days import DAY
from games.services import deals
from leaderboards.seasons.services.entrants import void_day
from leaderboards.seasons.services.finishing import settle_seasons
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league
from tests.browser.pages import check
from tests.browser.table import TablePage
from tests.support.factories import (
    TODAY,
    at,
    clearing,
    finish,
    finish_on,
    make_deal,
    pick_the_known_deal,
)

pytestmark = pytest.mark.slow


def play_from_the_front_page(page, cards):
    page.goto("/")
    page.locator("a[href*='/deals/today/']").first.tap()
    expect(page.locator(".about")).to_contain_text("Spring cup")
    table = TablePage(page).open(page.url)
    table.by_keyboard = True
    table.play(clearing(cards))
    page.locator("#show-end").tap()
    page.wait_for_timeout(600)
    page.locator("#confirm-end").tap()
    expect(page.locator("#result")).to_contain_text("Spring cup")


def test_from_an_invite_link_to_a_champion_as_the_clocks_change(
    new_device, ada, clock, monkeypatch
):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)

    def travel(day, hour, minute=0):
        clock.move_to(datetime(2026, 3, day, hour, minute, tzinfo=UTC))

    for day in range(27, 31):
        make_deal(datetime(2026, 3, day, tzinfo=UTC).date())
    travel(27, 12)
    owner = new_device(ada, reduced_motion="reduce")
    owner.goto("/leagues/")
    owner.get_by_label("Name of a new league").fill("Third floor")
    owner.get_by_role("button", name="Make the league").tap()
    invite = owner.locator("#invite").inner_text()
    owner.get_by_role("link", name="Start a season").tap()
    owner.get_by_label("Name").fill("Spring cup")
    owner.get_by_label("First day").fill("2026-03-28")
    owner.get_by_label("Last day").fill("2026-03-29")
    owner.get_by_label("Cards cleared").check()
    expect(owner.get_by_label("Sealed")).to_be_checked()
    owner.get_by_label("Time zone").fill("Paris")
    owner.get_by_role("button", name="Save the season").tap()
    expect(owner.locator("#id_time_zone_error")).to_contain_text("not a time zone")
    expect(owner.get_by_label("Time zone")).to_be_focused()
    expect(owner.locator("#id_time_zone_error")).to_be_in_viewport()
    check(owner)
    owner.get_by_label("Time zone").fill("Europe/Paris")
    owner.get_by_role("button", name="Save the season").tap()
    expect(owner.locator("main")).to_contain_text("The next deal is on Saturday 28 March")
    season_url = owner.url

    def joined(name):
        page = new_device(reduced_motion="reduce")
        page.goto(invite)
        page.get_by_label("Name").fill(name)
        page.get_by_role("button", name="Join the league").tap()
        page.get_by_role("link", name="Spring cup").tap()
        return page

    bob = joined("bob")
    # Half past midnight in Paris, in winter time.
    travel(27, 23, 30)
    cy = joined("cy")
    expect(cy.locator("main")).to_contain_text("once the league’s owner admits you")
    owner.reload()
    owner.get_by_role("button", name="Admit cy").tap()
    expect(owner.get_by_role("button", name="Admit cy")).to_have_count(0)
    for page, cards in ((owner, 3), (bob, 5), (cy, 2)):
        play_from_the_front_page(page, cards)
    # The Sunday has 23 hours: it closes at 22:00 UTC.
    travel(29, 21, 50)
    play_from_the_front_page(cy, 4)
    travel(29, 22, 25)
    settle_seasons()
    owner.goto(season_url)
    expect(owner.locator(".champions")).to_have_count(0)
    check(owner)
    travel(29, 22, 31)
    settle_seasons()
    owner.reload()
    owner.get_by_role("button", name="Make it final now").tap()
    expect(owner.locator(".title-holders")).to_have_text("cy")
    expect(owner.locator("tbody tr").first).to_have_text("1 cy 6 4 2", use_inner_text=True)
    check(owner)
    for link in ("All seasons", "Spring cup", "28 March"):
        with owner.expect_navigation():
            owner.get_by_role("link", name=link).tap()
        check(owner)
    owner.goto(season_url)
    owner.get_by_role("link", name="Run it again").tap()
    expect(owner.get_by_label("Time zone")).to_have_value("Europe/Paris")


def test_a_place_by_skill_arrives_in_the_open_result_and_long_words_fit(new_device, ada, deal):
    league = create_league(ada, "W" * 50)
    dates = {"first_day": deal.date, "last_day": deal.date + DAY}
    season = create_season(league, ada, name="M" * 50, measure="skill", **dates)
    finish(ada, deal, 9)
    page = new_device(ada, viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    page.goto("/")
    expect(page.locator(".places")).to_contain_text("measuring your accuracy")
    measure_games()
    expect(page.locator(".places")).to_contain_text("1st of 1 in the season", timeout=30_000)
    void_day(season, ada, season.entrants.get().pk, deal.date, "https://example.org/" + "x" * 150)
    for address in (f"/seasons/{season.pk}/", f"/leagues/{league.pk}/seasons/"):
        page.goto(address)
        check(page)


def test_the_form_starts_from_the_organisers_zone_and_their_tomorrow(new_device, ada, clock):
    clock.move_to(at(TODAY, "20:00"))
    page = new_device(ada, timezone_id="Asia/Calcutta")
    page.clock.set_fixed_time(at(TODAY, "20:00"))
    page.goto(f"/leagues/{create_league(ada, 'Third floor').pk}/seasons/new/")
    expect(page.get_by_label("Time zone")).to_have_value(re.compile("Asia/(Calcutta|Kolkata)"))
    expect(page.get_by_label("First day")).to_have_value(str(TODAY + 2 * DAY))
    page.get_by_label("Time zone").fill("Asia/Tokyo")
    page.get_by_role("button", name="Save the season").tap()
    page.get_by_role("link", name="Change the rules").tap()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_a_phone_shows_six_days_of_the_grid_and_keeps_the_total(new_device, ada, deal, clock):
    league = create_league(ada, "Third floor")
    season = create_season(league, ada, name="Cup", first_day=TODAY, last_day=TODAY + 20 * DAY)
    finish_on(TODAY + 20 * DAY, ada, 30)
    clock.move_to(at(TODAY + 20 * DAY, "13:00"))
    page = new_device(ada, viewport={"width": 375, "height": 667})
    page.goto(f"/seasons/{season.pk}/")
    sixth = page.locator("tbody td:not(.total)").nth(5).bounding_box()
    assert sixth["x"] + sixth["width"] < 375 - 16
    total = page.locator("td.total").bounding_box()["x"]
    page.locator(".grid-scroll").evaluate("grid => grid.scrollLeft = 9999")
    assert page.locator("td.total").bounding_box()["x"] == pytest.approx(total, abs=1)


def test_back_after_a_corrected_form_shows_the_league_and_no_browser_error(new_device, ada):
    page, league = new_device(ada), create_league(ada, "Ours")
    page.goto(f"/leagues/{league.pk}/seasons/new/")
    page.get_by_label("Name", exact=True).fill("Admin")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("or its staff")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Spring")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("The season is saved.")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("A league runs one season at a time.")).to_be_visible()
