"""The supply of puzzles, attempts at them, and the rating."""

import json
from datetime import timedelta
from statistics import median
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from acesup_site.accounts.selectors import idle_guests
from common.players.models import Player
from games.puzzles import bank
from games.puzzles.models import Attempt, PuzzlePlayer
from games.puzzles.themes import Theme
from games.solver import MistakeKind
from tests.games.puzzles.support import attempt, miss, solve
from tests.support.client import error_of
from tests.support.factories import PASSWORD, browser_of, client_of, make_guest, make_player


def supply_of(api, **query):
    return api.get("puzzles/", **query).json()


def test_a_visitor_gets_explained_puzzles_and_nothing_is_stored(db):
    supply = supply_of(client_of())
    assert (supply["rating"], supply["rated_attempts"], len(supply["results"])) == (1200, 0, 24)
    for each in supply["results"]:
        assert each["why"] and each["sentence"] in each["html"]
    assert not Player.objects.exists()


def test_a_guest_is_rated_and_the_supply_follows_the_rating(db):
    api = client_of(make_guest())

    def usual_difficulty():
        return median(each["difficulty"] for each in supply_of(api)["results"])

    at_first, seen = usual_difficulty(), set()
    for each in supply_of(api)["results"][-8:]:
        assert solve(api, int(each["id"]))["change"] > 0
        seen.add(each["id"])
    assert usual_difficulty() > at_first + 200
    assert miss(api, 1 if "1" not in seen else 2)["change"] < 0


def test_a_puzzle_is_not_offered_again_while_its_theme_has_new_ones(api):
    played = {each["id"] for each in supply_of(api, theme="unblock")["results"]}
    for number in played:
        miss(api, int(number))
    assert not played & {each["id"] for each in supply_of(api, theme="unblock")["results"]}


def test_only_a_first_attempt_counts_and_looking_is_a_miss(api):
    looked = solve(api, 1, looked=True)
    assert (looked["solved"], looked["rated"], looked["change"] < 0) == (False, True, True)
    again = solve(api, 1)
    assert (again["solved"], again["rated"], again["change"]) == (True, False, 0)
    assert (again["rating"], again["rated_attempts"]) == (looked["rating"], 1)


def test_an_attempt_that_arrives_twice_is_stored_once(api):
    key, moves = str(uuid4()), bank.entry(1).best
    first, second = (attempt(api, 1, moves, id=key) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 200)
    assert second.json() == first.json() | {"change": 0}
    assert attempt(client_of(make_player("bob")), 1, moves, id=key).status_code == 400
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize(
    ("puzzle", "moves", "status"),
    [(999999, "", 404), ("m1", "", 404), ("0", "", 400), (1, "d", 400), (1, "m12", 400)],
)
def test_a_bad_attempt_is_refused_and_costs_nothing(api, puzzle, moves, status):
    assert attempt(api, puzzle, moves).status_code == status
    assert solve(api, 1)["rated"]


def test_an_attempt_needs_a_player(db):
    assert error_of(attempt(client_of(), 1, ""))[0] == 401


@pytest.mark.parametrize("theme", Theme.values)
def test_one_theme_can_be_drilled(api, theme):
    found = supply_of(api, theme=f" {theme.upper()} ")["results"]
    assert [each["theme"] for each in found] == [theme] * 24


def test_an_unknown_theme_is_refused_with_the_known_ones(api):
    assert "unblock" in api.get("puzzles/", theme="forks").text


@pytest.mark.parametrize("kind", MistakeKind)
def test_every_kind_of_mistake_leads_to_a_theme(client, db, kind):
    assert client.get(f"/puzzles/for/{kind}/").url.removeprefix("/puzzles/?theme=") in Theme.values


def test_a_site_whose_rules_forbid_holding_a_card_offers_no_such_theme(api, client, settings):
    assert "hold" in client.get("/puzzles/").context["setup"]["themes"]
    settings.ACESUP_RULES = "strict"
    assert "hold" not in client.get("/puzzles/").context["setup"]["themes"]
    assert {each["rules"] for each in supply_of(api)["results"]} == {"strict"}


def test_signing_in_keeps_a_guests_attempts_but_not_a_second_try(ada, api):
    guest, twin = make_guest(), client_of(make_player("twin"))
    miss(api, 1)
    for number in (1, 2):
        solve(client_of(guest), number)
    browser_of(guest).post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    miss(twin, 1)
    assert supply_of(api)["rating"] == solve(twin, 2)["rating"]
    assert Attempt.objects.filter(player=ada).count() == 3


def test_attempts_are_exported_and_go_with_the_account(ada, api):
    rating, browser = solve(api, 1)["rating"], browser_of(ada)
    exported = json.loads(browser.get("/account/export/").getvalue())
    assert exported["puzzle_rating"] == [{"rating": rating, "rated_attempts": 1}]
    assert [each["moves"] for each in exported["puzzle_attempts"]] == [bank.entry(1).best.split()]
    browser.post("/account/delete/", {"password": PASSWORD})
    assert not Attempt.objects.exists()
    assert not PuzzlePlayer.objects.exists()


def test_a_guest_who_plays_only_puzzles_is_not_idle(db, clock):
    solver, idle = make_guest(), make_guest()
    clock.move_to(timezone.now() + timedelta(days=61))
    solve(client_of(solver), 1)
    assert list(idle_guests()) == [idle]


def test_the_audit_finds_and_mends_a_wrong_verdict_and_rating(api):
    rating = miss(api, 1)["rating"]
    Attempt.objects.update(solved=True)
    PuzzlePlayer.objects.update(value=2000)
    with pytest.raises(CommandError):
        call_command("audit")
    call_command("audit", "--rebuild")
    assert (supply_of(api)["rating"], Attempt.objects.get().solved) == (rating, False)
