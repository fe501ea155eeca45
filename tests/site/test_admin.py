import pytest
from django.contrib.auth.models import Permission

from acesup_site.accounts.models import Player
from tests.support.factories import (
    PASSWORD,
    TOMORROW,
    YESTERDAY,
    at,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    ranking,
)


@pytest.fixture
def operator(deal):
    return browser_of(Player.objects.create_superuser("operator", "a long enough one"))


def ranks():
    return {player: rank for rank, player, _ in ranking()}


def test_it_shows_no_secret_until_the_deal_settles(operator, ada, deal, clock):
    game = finish(ada, deal, 48)
    pages = ["deal/", f"deal/{deal.pk}/change/", "game/", f"game/{game.pk}/change/"]

    def secrets_shown():
        text = "".join(operator.get(f"/admin/games/{page}").text for page in pages)
        return [secret in text for secret in (deal.seed, deal.deck, deal.solution)]

    assert secrets_shown() == [False] * 3
    clock.move_to(at(TOMORROW, "00:30"))
    assert secrets_shown() == [True] * 3


@pytest.mark.parametrize("lookup", ["seed__startswith", "deck__contains", "solution__gt"])
def test_a_secret_cannot_be_guessed_at_through_a_filter(operator, lookup):
    assert operator.get(f"/admin/games/deal/?{lookup}=a").status_code == 400


@pytest.mark.parametrize(("page", "action"), [("accounts/player", "hide"), ("games/game", "void")])
def test_hiding_and_voiding_move_everyone_up_and_can_be_undone(operator, ada, deal, page, action):
    game = finish(ada, deal, 48)
    finish(make_player("bob"), deal, 40)
    chosen = {"_selected_action": ada.pk if action == "hide" else game.pk}
    operator.post(f"/admin/{page}/", {"action": action, **chosen})
    assert ranks() == {"bob": 1}
    assert finish(ada, deal, 1).kind == "retry"
    operator.post(f"/admin/{page}/", {"action": f"un{action}", **chosen})
    assert ranks() == {"ada": 1, "bob": 2}


def test_editing_and_deleting_players_keeps_the_boards_right(operator, ada, deal):
    bob, guest = make_player("bob"), make_guest()
    for player in (ada, bob):
        finish(player, deal, 40)
    operator.post(f"/admin/accounts/player/{ada.pk}/change/", {"username": "ada", "is_bot": "on"})
    assert ranks() == {"bob": 1}
    assert operator.post(f"/admin/accounts/player/{guest.pk}/change/").status_code == 302
    operator.post(f"/admin/accounts/player/{bob.pk}/delete/", {"post": "yes"})
    assert client_of().get("leaderboards/today/").json()["players"] == 0


def test_games_are_found_by_name_id_and_date(operator, ada, deal):
    old, new = finish_on(YESTERDAY, ada, 5), finish(make_player("Mary Ann"), deal, 9)
    for query, found in [
        ({"q": "mary ann"}, [new]),
        ({"q": str(old.id)}, [old]),
        ({"q": f"https://aces.example.org/games/{old.id}/"}, [old]),
        ({"q": str(YESTERDAY)}, [old]),
        ({"q": "nobody"}, []),
        ({"started_at__gte": deal.opens_at.isoformat()}, [new]),
    ]:
        assert list(operator.get("/admin/games/game/", query).context["cl"].result_list) == found


def test_only_a_superuser_changes_or_deletes_staff(operator, ada):
    moderator = Player.objects.create_user("moderator", is_staff=True)
    moderator.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    browser, boss = browser_of(moderator), Player.objects.named("operator")
    for page in ("change", "delete"):
        form = {"username": "operator", "post": "yes"}
        assert browser.post(f"/admin/accounts/player/{boss.pk}/{page}/", form).status_code == 403
    for action in ("hide", "delete_selected"):
        form = {"action": action, "_selected_action": [boss.pk, ada.pk], "post": "yes"}
        browser.post("/admin/accounts/player/", form)
    for player in (boss, ada):
        player.refresh_from_db()
    assert (boss.is_active, boss.is_hidden, ada.is_hidden) == (True, False, True)


def test_deleting_several_players_takes_them_off_the_boards(operator, ada, deal):
    for player in (ada, make_player("bob")):
        finish(player, deal, 40)
    form = {"action": "delete_selected", "_selected_action": ada.pk, "post": "yes"}
    operator.post("/admin/accounts/player/", form)
    assert client_of().get("leaderboards/today/").json()["players"] == 1


def test_signing_in_here_is_for_staff_and_keeps_a_guests_games(operator, ada, deal):
    game = finish(make_guest(), deal, 40)
    browser = browser_of(game.player)
    refused = browser.post("/admin/login/", {"username": "ada", "password": PASSWORD})
    assert "for a staff account" in refused.text
    form = {"username": "operator", "password": "a long enough one"}
    assert browser.post("/admin/login/", form).url == "/admin/"
    assert list(Player.objects.named("operator").games.all()) == [game]
