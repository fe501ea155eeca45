import json
from datetime import timedelta
from statistics import mean, stdev
from uuid import uuid4

import pytest

from acesup_site.accounts.export import export_json
from common.jobs.selectors import failing_jobs
from games.arena import services, tables, tasks
from games.arena.models import Run, RunLog
from games.engine import RULE_SETS, WINNING_SCORE, Position, replay, tokens
from games.kit._entering import _wait_for_score
from games.kit._playing import KitError
from games.services.deals import site_series
from games.solver import REFERENCE_MEAN_SCORE
from games.solver.skill import measure_skill
from tests.games.arena.support import entered, moves_of, read, score, send, whole_run
from tests.support.client import error_of
from tests.support.factories import browser_of, client_of, make_player


def tidy_arena():
    tasks.end_abandoned_runs()
    tasks.delete_old_logs()
    tasks.delete_old_runs()


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_run_scores_what_its_logs_do(bot, name):
    run, log, rules = whole_run(bot, "careless", rules=name), RunLog.objects.get(), RULE_SETS[name]
    games = list(zip(tables.unpack_decks(log.decks), tables.unpack_logs(log.moves), strict=True))
    cleared = [replay(*game, rules).position.cleared for game in games]
    key = f"{site_series().secret}:{run['id']}"
    skills = [measure_skill(*game, rules, key, samples=64).total for game in games]
    assert (run["status"], run["games"], "tables" in run) == ("done", 12, False)
    assert run["wins"] == cleared.count(WINNING_SCORE)
    assert run["cleared"] == pytest.approx(mean(cleared), abs=1e-3)
    assert run["adjusted"] == pytest.approx(REFERENCE_MEAN_SCORE[name] + mean(skills), abs=1e-3)
    assert run["error"] == pytest.approx(stdev(skills) / 12**0.5, abs=1e-3)


def test_deals_are_fresh_and_stored_and_show_no_order(bot):
    runs = [bot.post("arena/runs/").json() for _ in range(2)]
    decks = [tables.unpack_decks(RunLog.objects.get(pk=run["id"]).decks) for run in runs]
    assert len({*decks[0], *decks[1]}) == 24
    for table, deck in zip(runs[0]["tables"], map(tokens, decks[0]), strict=True):
        opening = [[card] for card in deck[:4]]
        assert table == {"piles": opening, "cleared": 0, "unseen": sorted(deck[4:])}


def test_a_round_sent_again_gives_the_same_answer_and_cannot_be_changed(bot):
    first = bot.post("arena/runs/").json()
    second = send(bot, first, [""] * 12).json()
    assert send(bot, first, [""] * 12).json() == second == read(bot, first)
    moves = moves_of(second)
    third = send(bot, second, moves).json()
    assert send(bot, second, [each.upper().split() for each in moves]).json() == third
    assert send(bot, first, [""] * 12).json() == second
    assert error_of(send(bot, first, ["x1"] * 12)) == (409, "round_conflict")
    assert error_of(send(bot, {**first, "round": 5}, [""] * 12)) == (409, "round_conflict")
    assert send(bot, {**first, "round": 13}, [""] * 12).status_code == 404
    assert read(bot, first) == third


def test_of_two_racing_rounds_one_is_stored(bot, monkeypatch):
    run = send(bot, bot.post("arena/runs/").json(), [""] * 12).json()
    moves, judge, rivals = moves_of(run), tables.play_round, []

    def overtaken(*arguments):
        monkeypatch.setattr(tables, "play_round", judge)
        rivals.append(send(bot, run, moves).json())
        return judge(*arguments)

    monkeypatch.setattr(tables, "play_round", overtaken)
    assert error_of(send(bot, run, [""] * 12)) == (409, "round_conflict")
    assert [read(bot, run)] == rivals


@pytest.mark.parametrize(
    ("written", "code", "number"),
    [("m12", "illegal_move", 1), ("x1 d", "illegal_move", 2), ("x1 x9", "unreadable_move", 2)],
)
def test_a_refused_move_is_named_and_stores_and_shows_nothing(bot, written, code, number):
    run = bot.post("arena/runs/").json()
    refused = send(bot, run, [*moves_of(run)[:11], written])
    named = {"code": code, "table": 11, "move_number": number}
    assert (refused.status_code, refused.json()) == (
        400,
        {**named, "detail": refused.json()["detail"]},
    )
    assert refused.json()["detail"].startswith(f"Table 11, move {number}: ")
    assert read(bot, run) == run


@pytest.mark.parametrize("moves", ["", [""] * 11, [None] * 12, {"0": ""}, None])
def test_a_round_needs_text_for_each_table(bot, moves):
    assert error_of(send(bot, bot.post("arena/runs/").json(), moves)) == (400, "invalid")


def test_only_bots_enter_and_nobody_else_sees_or_plays_a_run(bot, api):
    assert error_of(api.post("arena/runs/")) == (403, "forbidden")
    assert client_of().post("arena/runs/").status_code == 401
    run, rival = bot.post("arena/runs/").json(), client_of(make_player("rival", bot=True))
    assert rival.get(f"arena/runs/{run['id']}/").status_code == 404
    assert rival.post("arena/runs/", id=run["id"]).status_code == 404
    assert send(rival, run, [""] * 12).status_code == 404
    assert rival.get("arena/runs/").json()["results"] == []


def test_a_start_sent_again_starts_no_second_run(bot):
    body = {"id": str(uuid4()), "version": " one\n\u202e1 "}
    assert bot.post("arena/runs/", **body).json() == bot.post("arena/runs/", **body).json()
    assert [run["version"] for run in bot.get("arena/runs/").json()["results"]] == ["one 1"]


def test_an_abandoned_run_counts_as_it_stands(bot, clock):
    good = whole_run(bot)
    run = bot.post("arena/runs/").json()
    clock.shift(timedelta(hours=23))
    tidy_arena()
    run = send(bot, run, [""] * 12).json()
    clock.shift(timedelta(hours=24))
    assert error_of(send(bot, run, [""] * 12)) == (409, "round_conflict")
    tidy_arena()
    score()
    left, [row] = read(bot, run), entered(bot)
    assert (left["abandoned"], left["cleared"], row["games"]) == (True, 0, 24)
    assert left["adjusted"] < 10
    assert row["adjusted"] == pytest.approx((good["adjusted"] + left["adjusted"]) / 2, abs=2e-3)


def test_storage_is_bounded_and_the_pool_outlives_its_runs(bot, clock, monkeypatch):
    runs = [whole_run(bot) for _ in range(4)]
    assert RunLog.objects.count() == 3
    board = entered(bot)
    clock.shift(timedelta(days=31))
    tidy_arena()
    assert [str(run.id) for run in Run.objects.all()] == [runs[3]["id"]]
    assert not RunLog.objects.exists()
    assert entered(bot) == board
    monkeypatch.setattr(services.models, "MOST_ENTRIES_PER_BOT", 2)
    for version in "ab":
        whole_run(bot, version=version)
    assert {row["version"] for row in entered(bot)} == {"a", "b"}


def test_the_export_has_runs_but_no_stock_and_deletion_leaves_nothing(bot, robot):
    done, _ = whole_run(bot), bot.post("arena/runs/")
    [entry] = json.loads("".join(export_json(robot)))["arena"]
    assert entry["adjusted"] == entry["runs"][0]["adjusted"] == done["adjusted"]
    assert entry["runs"][0]["moves"][0].count("d") == 12
    assert (entry["runs"][1]["moves"], entry["runs"][1]["mistakes"]) == ([""] * 12, [])
    robot.delete()
    assert not RunLog.objects.exists()
    assert entered(client_of()) == []


def test_every_earlier_round_is_answered_again_without_being_judged_again(bot, monkeypatch):
    states, sent = [bot.post("arena/runs/", rules="classic").json()], []
    for _ in range(12):
        sent.append(moves_of(states[-1]))
        states.append(send(bot, states[-1], sent[-1]).json())
    monkeypatch.delattr(Position, "play")
    again = [send(bot, state, moves).json() for state, moves in zip(states, sent, strict=False)]
    assert again == states[1:]


def test_a_run_that_cannot_be_scored_says_so_and_holds_up_no_other(bot, robot, clock):
    broken = bot.post("arena/runs/").json()
    Run.objects.update(status="scoring")
    RunLog.objects.update(moves="\n".join(["m11"] * 12))
    assert whole_run(bot)["status"] == "done"
    assert read(bot, broken)["status"] == "scoring"
    for _ in range(2):
        clock.shift(timedelta(seconds=5))
        score()
    assert read(bot, broken)["status"] == "failed"
    assert "could not score this run" in browser_of(robot).get(broken["url"]).text
    assert failing_jobs() == {"arena runs": 1}
    with pytest.raises(KitError, match="could not score"):
        _wait_for_score(None, read(bot, broken))
