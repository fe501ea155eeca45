"""Reporting, the operator's queue, its four actions, and undoing them."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from acesup_site.pages.about.models import SiteText
from acesup_site.staff.moderation.models import Action, Report
from common.players.models import Player
from games.models import Deal
from tests.support.factories import (
    PASSWORD,
    TODAY,
    YESTERDAY,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_guest,
    make_player,
    ranking,
    sign_in_as,
)


@pytest.fixture
def sam(ada, deal):
    """A player who is ahead of ada today."""
    sam = make_player("sam")
    finish(sam, deal, 48)
    finish(ada, deal, 40)
    return sam


def report(reporter, subject="name", note="", of="sam"):
    return browser_of(reporter).post(f"/players/{of}/report/", {"subject": subject, "note": note})


def cases(operator):
    return [case for case, _buttons in operator.get("/admin/reports/").context["cases"]]


def act(operator, kind, case=None):
    case = case or cases(operator)[0]
    form = {"kind": kind, "report": case.reports[0].pk, "name": case.player.username}
    return operator.post("/admin/reports/", form, follow=True)


def undo(operator):
    return operator.post("/admin/reports/log/", {"undo": Action.objects.last().pk}, follow=True)


def names_on_the_board():
    return [name for _rank, name, _cleared in ranking()]


def test_reports_of_one_thing_are_merged_and_change_nothing(operator, ada, sam, client, settings):
    for reporter in (ada, ada, make_player("bob"), make_player("cy")):
        assert report(reporter, note="<b>Rude\n").url == "/players/sam/"
    report(ada, str(TODAY))
    assert [(case.game, case.reporters) for case in cases(operator)] == [
        (None, 3),
        (sam.games.get(), 1),
    ]
    assert "&lt;b&gt;Rude" in operator.get("/admin/reports/").text
    assert names_on_the_board() == ["sam", "ada"]
    assert "2 open reports" in operator.get("/admin/").text
    settings.ACESUP_METRICS_TOKEN = "secret"
    metrics = client.get("/metrics", headers={"Authorization": "Bearer secret"})
    assert "acesup_reports_open 2.0" in metrics.text


def test_only_a_named_player_reports_and_only_what_they_can_see(ada, sam, client):
    today, old = sam.games.get(), finish_on(YESTERDAY, sam, 48)
    assert client.get("/players/sam/report/").url.startswith("/account/sign-in/")
    assert report(make_guest()).url.startswith("/account/sign-up/")
    assert [report(sam).status_code, report(ada, of="nobody").status_code] == [404, 404]
    browser = browser_of(ada)
    assert str(today.id) not in browser.get("/players/sam/report/").text
    assert browser.get(f"/games/{today.id}/report/").status_code == 404
    assert browser_of(sam).get(f"/games/{old.id}/report/").status_code == 404
    assert "at most 200" in report(ada, note="x" * 201).text
    assert not Report.objects.exists()
    browser.post(f"/games/{old.id}/report/", {"subject": str(YESTERDAY)})
    assert Report.objects.get().game == old


def test_reports_are_rate_limited(ada, sam, settings):
    settings.ACESUP_RATE_LIMITS = True
    answers = [report(ada) for _ in range(11)]
    assert [each.status_code for each in answers] == [302] * 10 + [429]
    assert "too many reports" in answers[-1].text


def test_the_signs_of_scouting_stand_beside_a_report(operator, ada, sam):
    report(ada, str(TODAY))
    assert "no signs of scouting" in operator.get("/admin/reports/").text
    for ago in range(1, 11):
        finish_on(TODAY - timedelta(days=ago), sam, 48)
    Deal.objects.update(simulated_scores=[0] * 47 + [3, 1])
    page = operator.get("/admin/reports/").text
    assert "This player shows signs" in page
    assert "Won 10 of their last 10" in page


@pytest.mark.parametrize(
    ("kind", "subject", "board"),
    [
        ("hide", "name", ["ada"]),
        ("void", str(TODAY), ["ada"]),
        ("dismiss", "name", ["sam", "ada"]),
        ("reset", "name", ["Player", "ada"]),
    ],
)
def test_each_action_is_taken_once_logged_and_undone(operator, ada, sam, kind, subject, board):
    report(ada, subject)
    [case] = cases(operator)
    act(operator, kind, case)
    assert "dealt with already" in act(operator, kind, case).text
    report(ada, subject)
    assert ([name.split()[0] for name in names_on_the_board()], cases(operator)) == (board, [])
    action = Action.objects.get()
    assert (action.kind, action.name, str(action.taken_by)) == (kind, "sam", "operator")
    undo(operator)
    assert "Undone by" in undo(operator).text
    assert (names_on_the_board(), len(cases(operator))) == (["sam", "ada"], 1)
    assert not Player.objects.named("sam").needs_new_name


def test_a_hidden_player_is_told_so_and_whom_to_ask(operator, ada, sam):
    report(ada)
    act(operator, "hide")
    browser = browser_of(sam)
    assert "contact whoever runs this site" in browser.get("/").text
    SiteText.objects.create(contact="help@example.org")
    for address in ("/", "/leaderboard/", "/account/"):
        page = browser.get(address).text
        assert "has been hidden" in page
        assert "mailto:help@example.org" in page
    assert "has been hidden" not in browser_of(ada).get("/").text
    assert client_of(sam).get("leaderboards/today/").json()["me"] is None


def test_a_player_whose_name_was_reset_keeps_everything_and_chooses_another(operator, ada, sam):
    report(ada)
    act(operator, "reset")
    assert Client().get("/players/sam/").status_code == 404
    assert "is taken" in Client().post("/account/sign-up/", {"username": "Sam"}).text
    browser = Client()
    browser.post("/account/sign-in/", {"username": "SAM", "password": PASSWORD})
    assert "Choose a new name" in browser.get("/").text
    assert "was reset" in browser.post("/account/", {"username": "Sam"}).text
    browser.post("/account/", {"username": "Samuel"})
    assert "Choose a new name" not in browser.get("/").text
    assert ranking()[0] == (1, "Samuel", 48)
    assert client_of().post("tokens/", username="sam", password=PASSWORD).status_code == 401
    page = undo(operator).text
    assert ("was not given back" in page, "Undone. " in page) == (True, False)
    assert names_on_the_board()[0] == "Samuel"
    assert browser.post("/account/", {"username": "sam"}).status_code == 302


def test_a_name_that_changed_while_the_queue_was_open_is_not_reset(operator, ada, sam):
    report(ada)
    [case] = cases(operator)
    browser_of(sam).post("/account/", {"username": "Samuel"})
    assert "has just changed" in act(operator, "reset", case).text
    assert not Action.objects.exists()


def test_an_action_needs_its_permission_and_staff_need_a_superuser(deal, ada, sam):
    report(ada)
    assert browser_of(ada).get("/admin/reports/").status_code == 302
    staff = Player.objects.create_user("helper", is_staff=True)
    browser = browser_of(staff)
    assert browser.get("/admin/reports/").status_code == 403
    staff.user_permissions.set(Permission.objects.filter(codename__endswith="_report"))
    assert act(browser, "hide").status_code == 403
    assert act(browser, "dismiss").status_code == 200
    staff.user_permissions.add(Permission.objects.get(codename="change_player"))
    report(ada, of="helper")
    assert [act(browser, kind).status_code for kind in ("reset", "dismiss")] == [403, 403]


def test_an_export_has_ones_own_reports_and_does_not_tell_who_reported(operator, ada, sam):
    report(ada, note="Rude")
    act(operator, "hide")
    hers, his = (browser_of(each).get("/account/export/").getvalue() for each in (ada, sam))
    assert json.loads(hers)["reports"][0]["note"] == "Rude"
    assert json.loads(his)["moderation"][0]["kind"] == "hide"
    assert b"Rude" not in his
    assert b"ada" not in his


def test_a_hidden_player_is_shown_no_place(operator, ada, deal):
    sam = make_player("sam")
    game = finish_on(YESTERDAY, sam, 48)
    finish_on(YESTERDAY, ada, 40)
    browser, addresses = browser_of(sam), ("/", f"/games/{game.id}/result/")
    assert ["1st" in browser.get(each).text for each in addresses] == [True, True]
    report(ada)
    act(operator, "hide")
    assert ["1st" in browser.get(each).text for each in addresses] == [False, False]


def test_a_profile_and_a_replay_lead_another_player_to_the_report(ada, sam):
    game = finish_on(YESTERDAY, sam, 48)
    for page in ("/players/sam/", f"/games/{game.id}/"):
        viewers = (browser_of(ada), browser_of(sam), Client())
        assert ["/report/" in each.get(page).text for each in viewers] == [True, False, False]


def test_a_report_that_was_dismissed_is_not_promised_another_look(operator, ada, sam):
    def notice():
        return browser_of(ada).post("/players/sam/report/", {"subject": "name"}, follow=True).text

    assert all("will look at your report" in notice() for _tap in range(2))
    act(operator, "dismiss")
    assert ("has been looked at" in notice(), cases(operator)) == (True, [])


def test_voiding_from_the_list_of_games_is_a_decision_like_any_other(operator, ada, sam, deal):
    def choose(browser, action, *games):
        chosen = {"action": action, "_selected_action": [each.pk for each in games]}
        return browser.post("/admin/games/game/", chosen, follow=True).text

    report(ada, str(deal))
    staff = Player.objects.create_user("helper", is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename="change_game"))
    games = [sam.games.get(), finish(make_guest(), deal, 9), finish(staff, deal, 9)]
    assert "Only a superuser" in choose(browser_of(staff), "void", *games)
    assert (names_on_the_board(), cases(operator)) == (["ada", "helper"], [])
    assert Action.objects.filter(undone_at=None).count() == 2
    choose(operator, "unvoid", *games)
    assert (names_on_the_board(), len(cases(operator))) == (["sam", "ada", "helper"], 1)
    assert not Action.objects.filter(undone_at=None).exists()


def test_a_guests_voided_game_can_be_undone_after_they_sign_in(operator, ada, deal):
    game = finish(guest := make_guest(), deal, 20)
    operator.post("/admin/games/game/", {"action": "void", "_selected_action": game.pk})
    sign_in_as(ada, guest)
    assert ranking() == []
    operator.post("/admin/reports/log/", {"undo": Action.objects.get().pk})
    assert ranking() == [(1, "ada", 20)]
