from datetime import timedelta
from hashlib import sha256

import pytest

from tests.support.client import error_of
from tests.support.factories import DECK, TODAY, TOMORROW, WIN, at, client_of, make_deal


def secrets_in(client):
    answer = client.get(f"deals/{TODAY}/").json()
    return [name for name in ("deck", "seed", "solution") if answer[name] is not None]


def test_an_open_deal_shows_its_opening_and_commitment(deal):
    assert client_of().get("deals/today/").json() == {
        "date": "2026-03-11",
        "rules": "standard",
        "difficulty": "medium",
        "par": 44,
        "needs_no_luck": False,
        "opens_at": "2026-03-11T00:00:00Z",
        "closes_at": "2026-03-12T00:00:00Z",
        "settles_at": "2026-03-12T00:30:00Z",
        "commitment": sha256(deal.seed.encode()).hexdigest(),
        "opening": DECK[:4],
        "deck": None,
        "seed": None,
        "solution": None,
    }


def test_secrets_come_out_on_time_and_no_earlier(api, deal, clock):
    game = api.start(["d"]).json()
    assert secrets_in(api) == []
    api.save(game, ["d"], finish=True)
    clock.move_to(at(TOMORROW, "00:29:58"))
    assert (secrets_in(api), secrets_in(client_of())) == (["deck"], [])
    assert error_of(client_of().get(f"games/{game['id']}/")) == (404, "not_found")
    clock.move_to(at(TOMORROW, "00:30"))
    settled = client_of().get(f"deals/{TODAY}/").json()
    assert (settled["deck"], settled["seed"], settled["solution"]) == (DECK, deal.seed, WIN)
    assert client_of().stored(game)["moves"] == ["d"]


def test_the_list_pages_from_today_backwards(db, clock):
    for offset in range(-4, 3):
        make_deal(TODAY + timedelta(days=offset))
    client, url, dates = client_of(), "/api/v1/deals/?limit=2", []
    while url:
        page = client.http.get(url).json()
        dates, url = dates + [deal["date"][-2:] for deal in page["results"]], page["next"]
    assert dates == ["11", "10", "09", "08", "07"]


@pytest.mark.parametrize(
    "day", [TOMORROW, "2026-02-30", "0000-01-01", "9999-12-31", "2026-03-01", "20260311", "soon"]
)
def test_a_future_missing_or_impossible_day_is_404(deal, day):
    make_deal(TOMORROW)
    assert error_of(client_of().get(f"deals/{day}/")) == (404, "not_found")
