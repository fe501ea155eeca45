"""Where the site's day turns, and changing that on a running site."""

import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from games.models import Deal
from games.selectors.deals import today
from games.services.deals import reschedule_coming_deals, site_series
from tests.support.factories import TODAY, TOMORROW, WIN, at, client_of, dealing, make_deal
from tests.support.processes import ROOT, clean_environment

EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"


def make_week(first):
    return [make_deal(first + timedelta(days=offset)) for offset in range(7)]


def test_the_day_turns_at_local_midnight(api, clock, settings):
    settings.ACESUP_TIME_ZONE = "America/Los_Angeles"
    make_week(TODAY)
    clock.move_to(at(TOMORROW, "06:59"))
    deal = api.get("deals/today/").json()
    assert (deal["date"], deal["closes_at"]) == (str(TODAY), "2026-03-12T07:00:00Z")
    assert api.get(f"deals/{TOMORROW}/").status_code == 404
    assert api.get(f"leaderboards/{TOMORROW}/").status_code == 404
    game = api.start(dealing(1)).json()
    clock.move_to(at(TOMORROW, "07:29"))
    assert api.get("deals/today/").json()["date"] == str(TOMORROW)
    assert api.get(f"deals/{TODAY}/").json()["seed"] is None
    assert api.save(game, WIN).json()["rank"] == 1
    assert api.get("me/").json()["streak"] == 1
    clock.move_to(at(TOMORROW, "07:30"))
    assert api.get(f"deals/{TODAY}/").json()["seed"]


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/Los_Angeles", date(2026, 3, 8), 23),
        ("Europe/Paris", date(2026, 10, 25), 25),
        ("America/Havana", date(2026, 3, 8), 23),
    ],
)
def test_days_of_23_and_25_hours(db, clock, settings, zone, day, hours):
    settings.ACESUP_TIME_ZONE = zone
    deal = make_week(day - timedelta(days=1))[1]
    assert deal.closes_at - deal.opens_at == timedelta(hours=hours)
    for moment in (deal.opens_at, deal.closes_at - timedelta(seconds=30)):
        clock.move_to(moment)
        assert client_of().get("deals/today/").json()["date"] == str(day)


@pytest.mark.parametrize("deals_ahead", [True, False])
@pytest.mark.parametrize(("old", "new"), [("UTC", EAST), ("UTC", WEST), (WEST, EAST), (EAST, WEST)])
def test_a_change_of_zone_skips_doubles_and_moves_nothing(
    db, clock, settings, old, new, deals_ahead
):
    settings.ACESUP_TIME_ZONE = old
    start = today()
    make_week(start - timedelta(days=1 if deals_ahead else 6))
    opened = Deal.objects.filter(date__lte=start).order_by("date").values()
    before = list(opened)
    settings.ACESUP_TIME_ZONE = new
    reschedule_coming_deals(site_series())
    dates = [start]
    for _ in range(30):
        clock.shift(timedelta(hours=4))
        dates.append(today())
        (deal,) = Deal.objects.filter(date=dates[-1]) or [make_deal(dates[-1])]
        assert deal.is_open
    assert {(later - earlier).days for earlier, later in pairwise(dates)} == {0, 1}
    assert dates[-1] == datetime.now(site_series().zone).date()
    assert list(opened.all()) == before
    deals = Deal.objects.order_by("date")
    assert all(earlier.closes_at == later.opens_at for earlier, later in pairwise(deals))


def test_a_site_that_was_off_for_weeks_is_on_the_calendars_date(deal, clock):
    clock.move_to(datetime(2026, 5, 1, 23, tzinfo=UTC))
    assert today() == date(2026, 5, 1)


@pytest.mark.parametrize(("zone", "starts"), [("europe/paris", True), ("Paris", False)])
def test_a_wrong_zone_stops_the_start(tmp_path, zone, starts):
    variables = {"ACESUP_DATA_DIR": str(tmp_path), "ACESUP_TIME_ZONE": zone}
    command = [sys.executable, ROOT / "manage.py", "--version"]
    done = subprocess.run(command, env=clean_environment() | variables, capture_output=True)
    assert (done.returncode == 0) == starts
    assert done.stderr.startswith(b"ACESUP_TIME_ZONE must be") != starts
