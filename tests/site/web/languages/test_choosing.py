import re
from datetime import date

import pytest
from django.test import Client
from django.utils import translation

from acesup_site.reminders.models import Reminder
from common.formats import day, place, until
from tests.support.factories import TODAY, at, browser_of, client_of, finish


def language_of(client, accepted="", address="/how-to-play/"):
    response = client.get(address, headers={"Accept-Language": accepted})
    assert f'lang="{response["Content-Language"]}"' in response.text[:200]
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("accepted", "default", "shown"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "en", "de"),
        ("fr, es-419;q=0.8, en;q=0.5", "sv", "es"),
        ("en-GB", "ja", "en"),
        ("de;q=0, fr, *", "sv", "sv"),
        ("not a ; header", "ja", "ja"),
        ("", "en", "en"),
    ],
)
def test_the_browser_chooses_and_else_the_operator(db, settings, accepted, default, shown):
    settings.ACESUP_LANGUAGE = default
    assert language_of(Client(), accepted) == shown


@pytest.mark.parametrize("access", ["open", "private"])
def test_the_switch_goes_back_and_is_remembered(db, settings, access):
    settings.ACESUP_ACCESS = access
    client, page = Client(enforce_csrf_checks=True), "/account/sign-in/"
    assert 'value="sv"' in client.get(page).text
    assert client.post("/language/", {"language": "sv"}, headers={"Referer": page}).url == page
    assert client.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] > 365 * 86400
    elsewhere = {"Referer": "https://example.org/"}
    assert client.post("/language/", {"language": "xx"}, headers=elsewhere).url == "/"
    assert language_of(client, "de", page) == "sv"


@pytest.mark.parametrize("address", ["/how-to-play/", "/nothing-here/"])
def test_the_switch_names_each_language_in_that_language(db, client, address):
    page = client.get(address, headers={"Accept-Language": "es"}).text
    assert '<html lang="es"' in page
    names = set(re.findall(r'name="language"[^>]*>\s*(\w+)', page))
    assert sorted(names) == ["Deutsch", "English", "Español", "Svenska", "日本語"]


def test_the_switch_changes_a_reminder_too(ada):
    Reminder.objects.create(player=ada, hour=8, language="en", due_at=at(TODAY, "08:00"))
    browser_of(ada).post("/language/", {"language": "ja"})
    assert Reminder.objects.get().language == "ja"


def test_a_missing_translation_is_english_whatever_the_default(db, settings, pseudo_locale):
    settings.LOCALE_PATHS = [pseudo_locale]
    settings.LANGUAGES = [("el", "Ελληνικά"), ("fr", "Français")]
    settings.ACESUP_LANGUAGE = "el"
    assert "How to play" not in Client().get("/how-to-play/").text
    assert "How to play" in Client().get("/how-to-play/", headers={"Accept-Language": "fr"}).text


@pytest.mark.parametrize(
    ("language", "written", "places"),
    [
        ("en", "Saturday 26 December", "1st 12th 22nd 1,003rd"),
        ("de", "Samstag, 26. Dezember", "1. 12. 22. 1.003."),
        ("es", "sábado, 26 de diciembre", "1.º 12.º 22.º 1\xa0003.º"),
        ("ja", "12月26日(土)", "1位 12位 22位 1,003位"),
        ("sv", "lördag 26 december", "1:a 12:e 22:a 1\xa0003:e"),
    ],
)
def test_dates_and_places_are_the_languages_own(language, written, places):
    with translation.override(language):
        assert day(date(2026, 12, 26), "long_weekday") == written
        assert " ".join(map(place, (1, 12, 22, 1003))) == places


@pytest.mark.parametrize(
    ("language", "last", "written"),
    [
        ("en", date(2026, 12, 21), "21 Dec 2026"),
        ("en", date(2026, 12, 27), "21 Dec \N{EN DASH} 27 Dec 2026"),
        ("en", date(2027, 1, 3), "21 Dec 2026 \N{EN DASH} 3 Jan 2027"),
        ("ja", date(2026, 12, 27), "2026年12月21日〜12月27日"),
    ],
)
def test_a_range_of_days_has_its_year_where_the_language_puts_it(language, last, written):
    with translation.override(language):
        assert until(date(2026, 12, 21), last) == written


def test_what_programs_read_never_changes(ada, deal, settings):
    game = finish(ada, deal, 20)

    def read():
        api, browser = client_of(ada), browser_of(ada)
        routes = (f"games/{game.pk}/", "leaderboards/today/", "deals/today/", "me/")
        files = ("/leaderboard/today/board.csv", "/leaderboard/all/board.csv", "/api/schema/")
        answers = [*map(api.get, routes), *map(browser.get, files)]
        assert {each.status_code for each in answers} == {200}
        return [each.getvalue() for each in answers], api.get("deals/2020-01-01/").json()

    english, refusal = read()
    settings.ACESUP_LANGUAGE = "de"
    german, translated = read()
    assert german == english
    assert translated["code"] == refusal["code"]
    assert translated["detail"] != refusal["detail"]
