import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from acesup_site.accounts.services import purge_removed_players
from common.players.models import Player
from games.services import deals
from games.services.games import start_daily
from leaderboards.seasons.models import Webhook
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league
from tests.support.factories import (
    PASSWORD,
    TODAY,
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    pick_the_known_deal,
    ranking,
)
from tests.support.forms import admin_form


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
    form = f"/admin/accounts/player/{ada.pk}/change/"
    operator.post(form, admin_form(operator, form) | {"is_bot": "on"})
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
    form = {"action": "hide", "_selected_action": [boss.pk, ada.pk]}
    browser.post("/admin/accounts/player/", form)
    for player in (boss, ada):
        player.refresh_from_db()
    assert (boss.is_active, boss.is_hidden, ada.is_hidden) == (True, False, True)


@pytest.mark.parametrize("action", ["delete_selected", "hide", "reset_name"])
@pytest.mark.parametrize("others", [0, 1, 6])
def test_staff_are_never_part_of_a_batch(operator, action, others):
    Player.objects.create_user("moderator", is_staff=True)
    staff = list(Player.objects.order_by("pk").values())
    for number in range(others):
        make_player(f"spam {number}")
    form = {"action": action, "select_across": 1, "_selected_action": 0, "post": "yes"}
    assert "Staff were left out" in operator.post("/admin/accounts/player/", form, follow=True).text
    assert list(Player.objects.filter(is_staff=True).order_by("pk").values()) == staff
    assert not Player.objects.filter(username__startswith="spam", is_hidden=False, is_active=True)


def test_the_operator_cannot_delete_or_lock_out_their_own_account(operator):
    page = f"/admin/accounts/player/{Player.objects.get().pk}/"
    assert operator.post(f"{page}delete/", {"post": "yes"}).status_code == 403
    assert operator.post(f"{page}change/", {"username": "operator"}).status_code == 302
    assert operator.get("/admin/").status_code == 200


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


def listed(operator, page, **query):
    return [str(each) for each in operator.get(f"/admin/{page}/", query).context["cl"].result_list]


def test_search_takes_the_short_id_and_any_part_of_a_name(operator, deal):
    game = finish(make_player("Ása O’Neil"), deal, 9)
    finish(make_player("Мария"), deal, 9)
    for typed in ("o'ne", "O’NEIL", "ása", " SA o"):
        assert listed(operator, "accounts/player", q=typed) == ["Ása O’Neil"]
        assert listed(operator, "games/game", q=typed) == [str(game)]
    assert listed(operator, "accounts/player", q="МАР") == ["Мария"]
    assert listed(operator, "accounts/player", q="%") == []
    assert listed(operator, "games/game", q=game.id.hex[:8].upper()) == [str(game)]


def test_a_wave_of_spam_is_found_by_its_time_and_removed_in_one_action(operator, ada, deal, clock):
    finish(ada, deal, 9)
    clock.move_to(at(TODAY, "14:30:30"))
    finish(make_player("spam"), deal, 48)
    Player.objects.bulk_create(Player(username=f"spam {number}") for number in range(499))
    clock.move_to(at(TODAY, "14:31"))
    make_player("bob")
    page = f"/admin/accounts/player/?joined_from={TODAY}T14:00&joined_until={TODAY}T14:30&named=yes"
    assert operator.get(f"{page}&played=no").context["cl"].result_count == 499
    choice = {"action": "delete_selected", "select_across": 1, "index": 0, "_selected_action": 0}
    ids = re.findall(r'name="_selected_action" value="(\d+)"', operator.post(page, choice).text)
    with CaptureQueriesContext(connection) as queries:
        operator.post(page, {"action": "delete_selected", "_selected_action": ids, "post": "yes"})
    assert (len(ids), len(queries) < 30) == (500, True)
    assert listed(operator, "accounts/player", q="spam") == []
    assert client_of().post("tokens/", username="spam", password=PASSWORD).status_code == 401
    # Forty of them show that the worker goes on until none is left.
    Player.objects.filter(pk__in=sorted(map(int, ids))[40:]).delete()
    while purge_removed_players():
        pass
    assert {str(each) for each in Player.objects.all()} == {"operator", "ada", "bob"}
    assert ranks() == {"ada": 1}


def test_a_filter_refuses_a_bad_time_and_cannot_spell_out_a_password(operator):
    assert operator.get("/admin/accounts/player/?joined_from=soon").status_code == 302
    assert operator.get("/admin/accounts/player/?password__startswith=m").status_code == 400


def test_a_name_is_reset_and_a_player_hidden_from_the_list_with_a_line_in_the_log(operator, ada):
    for action in ("reset_name", "hide", "unhide"):
        operator.post("/admin/accounts/player/", {"action": action, "_selected_action": ada.pk})
    logged = operator.get("/admin/reports/log/").context["actions"]
    assert [(each.kind, bool(each.undone_at)) for each in logged] == [
        ("hide", True),
        ("reset", False),
    ]


def test_leagues_and_seasons_are_renamed_and_deleted_and_show_no_secret(operator, ada):
    league = create_league(ada, "Ours")
    season = create_season(league, ada, name="S", first_day=TODAY, last_day=TOMORROW, sealed=True)
    deal = deals.make_deal(season.series, TODAY, pick_the_known_deal)
    start_daily(ada, deal, WIN)
    Webhook.objects.create(league=league, url="https://hooks.slack.com/services/hush")
    leagues, seasons = "/admin/leaderboards/league/", "/admin/seasons/season/"
    one, its = f"{leagues}{league.pk}/", f"{seasons}{season.pk}/"
    for address in (leagues, seasons, f"{one}change/", f"{one}delete/", f"{its}change/"):
        page = operator.get(address).text
        assert "Ours" in page
        for secret in ("hush", league.invite_code, deal.seed, deal.deck, deal.solution):
            assert secret not in page
    for query in (f"{leagues}?invite_code__gt=a", f"{seasons}?series__deals__deck__gt=a"):
        assert operator.get(query).status_code == 400
    for address, row in ((one, league), (its, season)):
        operator.post(f"{address}change/", {"name": "Renamed"})
        row.refresh_from_db()
        assert row.name == "Renamed"
    operator.post(f"{one}delete/", {"post": "yes"})
    assert listed(operator, "leaderboards/league") == listed(operator, "seasons/season") == []
    assert ada.games.count() == 1


@pytest.mark.parametrize(
    "query", ["joined_from=0001-01-01T00:00%2B05:00", "joined_until=9999-12-31T23:59-05:00"]
)
def test_a_time_beyond_the_calendar_is_refused(operator, query):
    assert operator.get(f"/admin/accounts/player/?{query}").url.endswith("?e=1")


def test_the_edit_form_renames_and_hides_through_moderation(operator, ada):
    form, log = f"/admin/accounts/player/{ada.pk}/change/", "/admin/reports/log/"
    operator.post(form, admin_form(operator, form) | {"username": "Eve", "is_hidden": "on"})
    page = browser_of(Player.objects.named("Eve")).get("/account/").text
    assert ("has reset your name" in page, "has been hidden" in page) == (True, True)
    operator.post(form, admin_form(operator, form) | {"username": "Eva", "is_hidden": ""})
    assert Player.objects.signing_in_as("ada").username == "Eva"
    logged = list(operator.get(log).context["actions"])
    assert [(each.kind, each.name, bool(each.undone_at)) for each in logged] == [
        ("reset", "Eve", False),
        ("hide", "Eve", True),
        ("reset", "ada", False),
    ]
    assert "later name reset first" in operator.post(log, {"undo": logged[2].pk}, follow=True).text
    for action, expected in ((logged[0], ("Eve", True)), (logged[2], ("ada", False))):
        assert "Undone. " in operator.post(log, {"undo": action.pk}, follow=True).text
        player = Player.objects.signing_in_as("ada")
        assert (player.username, player.needs_new_name) == expected


def test_an_old_edit_form_saves_its_edits_and_undoes_nothing_that_happened_since(operator, ada):
    form = f"/admin/accounts/player/{ada.pk}/change/"
    opened = admin_form(operator, form)
    browser_of(ada).post("/account/", {"username": "Ada L"})
    operator.post("/admin/accounts/player/", {"action": "hide", "_selected_action": ada.pk})
    ada.groups.add(helpers := Group.objects.create(name="Helpers"))
    assert operator.post(form, opened | {"email": "ada@example.org"}).status_code == 302
    ada.refresh_from_db()
    assert (ada.email, ada.username, ada.is_hidden) == ("ada@example.org", "Ada L", True)
    assert list(ada.groups.all()) == [helpers]
    operator.post(form, admin_form(operator, form) | {"groups": []})
    assert not ada.groups.exists()
