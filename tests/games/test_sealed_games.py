"""A game on a deal of another series than the site's."""

from uuid import uuid4

import pytest

from games.models import Deal, Game, Review, Series
from games.services.games import game_in_grace, start_daily
from tests.support.client import error_of
from tests.support.factories import TODAY, TOMORROW, WIN, at, browser_of, client_of, make_player
from tests.support.jobs import analyse


@pytest.fixture
def season():
    return uuid4()


@pytest.fixture
def sealed(ada, deal, season):
    sealed = Deal.objects.get()
    sealed.pk, sealed.series = None, Series.objects.create(id=season.hex, path=f"seasons/{season}/")
    sealed.save()
    sealed.series.players.add(ada)
    return sealed


@pytest.fixture
def game(ada, sealed):
    return start_daily(ada, sealed, WIN)


def test_it_names_its_season_and_its_download_spends_no_other_try(api, ada, game, season):
    assert api.get(f"games/{game.id}/").json()["season"] == str(season)
    file = browser_of(ada).get(f"/games/{game.id}/log.txt").text
    refused = api.send("POST", "deals/today/games/", file, "text/plain")
    assert refused.status_code == 400
    assert f"season '{season.hex}'" in refused.text
    assert Game.objects.count() == 1


def test_only_its_audience_may_ask_for_its_review(game, clock):
    bob = make_player("bob")
    clock.move_to(at(TOMORROW, "01:00"))
    for page in ("review", "practise"):
        assert browser_of(bob).get(f"/games/{game.id}/{page}/").status_code == 404
    assert client_of(bob).get(f"games/{game.id}/review/").status_code == 404
    assert not Review.objects.exists()
    game.deal.series.players.add(bob)
    assert client_of(bob).get(f"games/{game.id}/review/").status_code == 202
    analyse()
    assert client_of(bob).get(f"games/{game.id}/review/").status_code == 200


def test_someone_who_left_its_audience_can_neither_deal_nor_download_the_open_deck(
    api, ada, sealed
):
    game = start_daily(ada, sealed, ["d"])
    sealed.series.players.remove(ada)
    assert error_of(api.save({"id": game.id}, ["d", "d"])) == (403, "forbidden")
    sealed.series.players.add(ada)
    api.save({"id": game.id}, ["d"], finish=True)
    download = f"/games/{game.id}/log.txt"
    assert "# deck:" in browser_of(ada).get(download).text
    sealed.series.players.remove(ada)
    assert "# deck:" not in browser_of(ada).get(download).text


def test_it_has_the_same_half_hour_after_midnight_as_a_game_of_the_site(ada, sealed, season, clock):
    game = start_daily(ada, sealed, ["d"])
    clock.move_to(at(TOMORROW, "00:02"))
    assert (game_in_grace(ada, sealed.series), game_in_grace(ada)) == (game, None)
    assert sealed.url == f"/seasons/{season}/deals/{TODAY}/"
    assert sealed.todays_url == f"/seasons/{season}/deals/today/"
    clock.move_to(at(TOMORROW, "00:30"))
    assert game_in_grace(ada, sealed.series) is None
