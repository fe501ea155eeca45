"""The admin site's first page, and the same counts in /metrics."""

from datetime import timedelta

import pytest

from acesup_site.staff.dashboard.models import DayCount
from acesup_site.staff.dashboard.selectors import recent_days, shares_of
from acesup_site.staff.dashboard.tasks import count_days
from common.players.models import Player
from games.services.games import start_daily
from games.services.records import set_voided
from leaderboards.challenges.services import record_opened, share
from tests.support.factories import (
    TODAY,
    TOMORROW,
    at,
    browser_of,
    finish,
    finish_on,
    make_guest,
    make_player,
)

FIRST = TODAY - timedelta(days=20)


@pytest.fixture
def operator(ada, deal):
    """Four newcomers 20 days ago, of whom two came back the next day and one the next week."""
    bob, cy = make_player("bob"), make_player("cy")
    later_days = {
        ada: [1, 13],
        bob: [1, 6],
        cy: [14],
        make_guest(): [],
        make_player("r", bot=True): [1],
    }
    for player, offsets in later_days.items():
        for offset in (0, *offsets):
            finish_on(FIRST + timedelta(days=offset), player, 48 if player == ada else 9)
    record_opened(bob, [share(finish(ada, deal, 48))[0].code])
    finish(bob, deal, 9)
    finish(bob, deal, 48)
    start_daily(cy, deal, ["d"])
    count_days()
    return browser_of(Player.objects.create_superuser("operator"))


def test_the_first_page_counts_people_and_those_who_came_back(operator, client):
    page = operator.get("/admin/")
    today, *_others, first = page.context["days"]
    assert (today.players, today.finishers, today.games, today.newcomers, today.answers) == (
        3,
        1,
        3,
        0,
        1,
    )
    assert (first.players, first.newcomers, first.back_next_day, first.back_next_week) == (
        4,
        4,
        2,
        1,
    )
    shares = {name: share.percent for name, share in page.context["shares"].items()}
    assert shares == {"finished": 33, "back_next_day": 50, "back_next_week": 25}
    assert "/admin/accounts/player/" in page.text
    assert page.context["checks"]["Workers"]
    assert not page.context["checks"]["Database"]
    assert client.get("/admin/").status_code == 302


def test_today_is_counted_again(operator, deal, clock):
    finish(make_guest(), deal, 9)
    clock.shift(timedelta(hours=1))
    count_days()
    assert DayCount.objects.get(deal=deal).newcomers == 1


def test_the_metrics_have_the_same_counts(operator, client, settings):
    settings.ACESUP_METRICS_TOKEN = "secret"
    metrics = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    assert 'acesup_day_players{days_ago="0"} 3.0' in metrics
    assert 'acesup_day_back_next_week{days_ago="20"} 1.0' in metrics


def test_a_share_leaves_out_a_day_until_it_is_counted_again(ada, deal, clock):
    finish(ada, deal, 9)
    count_days()
    finish_on(TOMORROW, ada, 9)
    clock.move_to(at(TOMORROW + timedelta(1), "01:00"))
    assert shares_of(recent_days())["back_next_day"].percent is None
    count_days()
    assert shares_of(recent_days())["back_next_day"].percent == 100


def test_an_old_day_loses_a_deleted_player_and_keeps_a_voided_newcomer(operator, ada):
    set_voided(ada.games.get(deal__date=FIRST), voided=True)
    spam = Player.objects.named("cy")
    operator.post(f"/admin/accounts/player/{spam.pk}/delete/", {"post": "yes"})
    count_days()
    *_others, second, first = recent_days()
    assert (first.players, first.newcomers, first.back_next_day, second.newcomers) == (3, 3, 2, 0)
