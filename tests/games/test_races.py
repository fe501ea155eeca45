"""Real threads on real connections. Only PostgreSQL proves the row locks; SQLite has one lock."""

from functools import partial

import pytest
from django.core.management import call_command

from games.models import Deal, Game
from games.services import choices
from games.services.deadlines import settle_due_days
from games.services.deals import make_missing_deals
from games.services.games import start_daily
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    at,
    clearing,
    client_of,
    dealing,
    finish,
    make_player,
)
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_simultaneous_whole_games_give_one_first_try(ada, deal):
    starts = [partial(client_of(ada).start, clearing(cards), finish=True) for cards in range(12)]
    kinds = sorted(answer.json()["kind"] for answer in at_once(starts))
    assert kinds == ["first"] + ["retry"] * 11
    call_command("audit")


def test_diverging_logs_give_one_history(ada, api, deal):
    game = api.start().json()
    logs = [[*dealing(deals), *["d"] * (12 - deals)] for deals in (0, 3, 5, 7, 9, 11)]
    answers = at_once([partial(client_of(ada).save, game, log) for log in logs])
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    told = {str(answer.json().get("game", answer.json())["moves"]) for answer in answers}
    assert told == {str(api.stored(game)["moves"])}


def test_many_players_finishing_on_one_score_are_all_counted(deal):
    clients = [client_of(make_player(f"player {number}")) for number in range(20, 40)]
    at_once([partial(client.start, WIN) for client in clients])
    assert client_of().get("leaderboards/today/").json()["histogram"][48] == 20


def test_two_settlers_give_one_result(deal, clock):
    for number in range(20, 50):
        start_daily(make_player(f"player {number}"), deal, clearing(number - 20))
    clock.move_to(at(TOMORROW, "00:31"))
    at_once([settle_due_days] * 2)
    assert client_of().get(f"leaderboards/{TODAY}/").json()["histogram"] == [1] * 30 + [0] * 19
    assert not Game.objects.filter(finished_at=None).exists()


def test_two_counters_of_choices_count_each_game_once(deal, clock, monkeypatch):
    monkeypatch.setattr(choices, "_GAMES_PER_BATCH", 2)
    for number in range(20, 27):
        finish(make_player(f"player {number}"), deal, 48)
    clock.move_to(at(TOMORROW, "00:31"))
    settle_due_days()
    at_once([lambda: list(iter(choices.count_choices, False))] * 2)
    assert list(deal.roundchoice_set.values_list("players", flat=True)) == [7] * 13


def test_two_deal_makers_store_one_deal(clock):
    made = at_once([lambda: list(make_missing_deals(TODAY, 1))] * 2)
    assert {deal.seed for deals in made for deal in deals} == {Deal.objects.get().seed}


def test_one_of_two_takers_gets_a_name(db):
    def sign_up(name):
        return client_of().post("players/", username=name, password="a long enough one")

    answers = at_once([partial(sign_up, name) for name in ("Bill", "BiII", "bill")])
    assert sorted(answer.status_code for answer in answers) == [201, 400, 400]
