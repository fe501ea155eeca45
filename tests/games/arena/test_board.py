from dataclasses import replace

import pytest

from acesup_site.accounts.services import update_player
from games.arena import audit, scoring
from games.arena.audit import audit_arena
from games.arena.models import BotVersion, Run
from games.arena.scoring import store_pooled
from games.arena.selectors import board_rows
from games.arena.services import start_run
from games.engine import RULE_SETS, STANDARD, Rules
from games.kit.scoring import Totals
from tests.games.arena.support import entered, finished, read, whole_run
from tests.support.factories import client_of


def test_the_landmarks_are_on_an_empty_board(db):
    for rules in ("standard", "classic", "strict"):
        rows = client_of().get("arena/", rules=rules).json()["results"]
        ranking = [(row["rank"], row["player"]) for row in rows]
        assert ranking == [(1, "blind"), (2, "sensible"), (3, "careless")]
    assert client_of().get("arena/", rules="mine").status_code == 400


def test_runs_pool_by_version_and_rules(bot):
    for body in ({"version": "a"}, {"version": "a"}, {"version": "b"}, {"rules": "strict"}):
        whole_run(bot, **body)
    assert {row["version"]: row["games"] for row in entered(bot)} == {"a": 24, "b": 12}
    assert [row["games"] for row in entered(bot, rules="strict")] == [12]


def test_a_lucky_small_sample_does_not_lead(bot, robot):
    for version, games, hundredths in (("lucky", 1000, 3), ("proven", 20_000, 2)):
        entry = BotVersion.objects.create(player=robot, version=version, rules="standard")
        store_pooled(entry, Totals(games, 38 * games, 0, hundredths * games, 2500 * games))
    proven, lucky = entered(bot)
    assert (proven["version"], proven["rank"]) == ("proven", 1)
    assert lucky["adjusted"] > proven["adjusted"]


def test_the_pages_lead_to_a_mistake_until_the_bot_is_hidden(bot, robot, client):
    run = whole_run(bot, "careless", version="<b>1</b>")
    page = f"/arena/runs/{run['id']}/"
    assert page in client.get("/arena/").text
    assert "<b>1</b>" not in client.get("/arena/").text + client.get(page).text
    assert f"{page}mistakes/1/" in client.get(page).text
    assert "was worth" in client.get(f"{page}mistakes/1/").text
    assert client.get(f"{page}mistakes/6/").status_code == 404
    update_player(robot, is_hidden=True)
    assert entered(bot) == []
    for address in (page, f"{page}mistakes/1/", f"/api/v1{page}"):
        assert client.get(address).status_code == 404


@pytest.mark.parametrize("model", [Run, BotVersion])
def test_the_audit_finds_and_mends_a_wrong_total(bot, model):
    whole_run(bot)
    board = entered(bot)
    assert list(audit_arena(mend=False)) == []
    model.objects.update(skill=12345)
    assert list(audit_arena(mend=True))
    assert list(audit_arena(mend=False)) == []
    assert entered(bot) == board


def test_another_origin_may_read_the_api_but_never_with_cookies(db, client):
    origin = {"Origin": "https://elsewhere.example"}
    read = client.get("/api/v1/arena/", headers=origin)
    asking = {**origin, "Access-Control-Request-Method": "PUT"}
    preflight = client.options("/api/v1/arena/", headers=asking)
    for response in (read, preflight):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
    assert preflight["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "Access-Control-Allow-Origin" not in client.get("/arena/", headers=origin)


def test_a_new_rule_set_needs_only_its_entry(bot, robot, client, monkeypatch):
    toy = Rules("loose", may_deal_over_discard=True, may_move_lone_card=True, label="Anything goes")
    monkeypatch.setitem(RULE_SETS, toy.name, toy)
    assert "Anything goes" in client.get("/arena/?rules=loose").text
    # The API lists the rule sets that it accepts when it is imported, so it cannot start this run.
    started = start_run(robot, version="", rules=toy.name)
    run = finished(bot, read(bot, {"id": started.run.pk}), "blind")
    assert [row["adjusted"] for row in board_rows(toy.name)] == [toy.reference_mean]
    assert run["id"] in client.get("/arena/?rules=loose").text
    assert client.get(run["url"]).status_code == 200
    assert list(audit_arena(mend=False)) == []


@pytest.mark.parametrize("stored_by_1_1", [False, True])
def test_a_new_reference_leaves_stored_figures_comparable(bot, monkeypatch, stored_by_1_1):
    before = whole_run(bot)
    if stored_by_1_1:
        for model in (Run, BotVersion):
            model.objects.update(reference_mean=None)
    monkeypatch.setitem(RULE_SETS, "standard", replace(STANDARD, reference_mean=38.53))
    for module in (scoring, audit):
        monkeypatch.setattr(module, "REFERENCE_VERSION", 2)
    assert read(bot, before) == before
    after = whole_run(bot, "blind")
    [row] = entered(bot)
    assert after["adjusted"] == 38.53
    assert row["adjusted"] == pytest.approx((before["adjusted"] + 38.53) / 2, abs=2e-3)
    assert sorted(Run.objects.values_list("reference_version", flat=True)) == [1, 2]
    assert list(audit_arena(mend=False)) == []
