"""GET games/"""

from django.utils import timezone

from games.models import Game
from tests.support.client import error_of
from tests.support.factories import TOMORROW, at, client_of, make_player


def ids_by_page(api):
    pages, address = [], "/api/v1/games/?limit=2"
    while address:
        page = api.http.get(address).json()
        pages.append([game["id"] for game in page["results"]])
        address = page["next"]
    return pages


def test_own_games_come_newest_first_and_once_each(api):
    a, b, c, d, e = (api.post("games/", number=number).json()["id"] for number in range(5))
    client_of(make_player("bob")).post("games/")
    assert ids_by_page(api) == [[e, d], [c, b], [a]]
    Game.objects.update(started_at=timezone.now())
    assert sorted(id for page in ids_by_page(api) for id in page) == sorted([a, b, c, d, e])


def test_a_listed_game_is_as_it_is_alone_with_its_deadline_applied(api, deal, clock):
    game = api.start(["d"]).json()
    clock.move_to(at(TOMORROW, "01:00"))
    [listed] = api.get("games/").json()["results"]
    assert listed["timed_out"]
    assert listed == api.stored(game)


def test_it_needs_a_player_and_a_game_of_theirs_to_page_from(api):
    other = client_of(make_player("bob")).post("games/").json()
    assert client_of().get("games/").status_code == 401
    assert error_of(api.get("games/", before=other["id"])) == (404, "not_found")
    assert api.get("games/", before="yesterday").status_code == 400
