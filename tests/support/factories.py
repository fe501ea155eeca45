"""Deals, players and games for tests that run inside Django."""

import json
from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256
from pathlib import Path

import time_machine
from django.db import transaction
from django.test import Client

from acesup_site.accounts.services import new_token, sign_up
from common.players.models import Player
from common.players.selectors import lock_players
from games.engine import STANDARD, read_deck, read_log, replay
from games.models import Deal, Game, Series
from games.scorekeeper import scorekeeper
from games.selectors.deals import times_for
from games.services.games import start_daily
from games.solver import REFERENCE_VERSION
from tests.support.client import ApiClient

DATA = Path(__file__).parents[1] / "data"
CASES = {case["name"]: case for case in json.loads((DATA / "replays.json").read_text())}

TODAY = date(2026, 3, 11)
YESTERDAY, TOMORROW = TODAY - timedelta(days=1), TODAY + timedelta(days=1)
PASSWORD = "four aces and no kings"

_WON = CASES["48 cleared wins even with aces stacked"]
DECK = _WON["deck"].split()
WIN = _WON["moves"].split()


def at(day, clock_time):
    return datetime.combine(day, time.fromisoformat(clock_time), UTC)


def clearing(cards):
    """The start of WIN, up to its discard of this number."""
    ends = [0, *(index + 1 for index, move in enumerate(WIN) if move[0] == "x")]
    return WIN[: ends[cards]]


def dealing(times):
    """The start of WIN, through its deal of this number."""
    ends = [0, *(index + 1 for index, move in enumerate(WIN) if move == "d")]
    return WIN[: ends[times]]


def position_after(moves, deck=DECK, rules=STANDARD):
    return replay(read_deck(deck), read_log(moves), rules).position


def illegal_after(moves):
    legal = {str(move) for move in position_after(moves).legal_moves()}
    return next(move for move in ("x1", "x2", "x3", "x4") if move not in legal)


def make_deal(day, deck=DECK, solution=WIN, rules="standard", series_id=Series.SITE):
    # The secret seeds the samples that measure a game, so a random one would vary its marks.
    series, _is_new = Series.objects.get_or_create(id=series_id, defaults={"secret": "tests"})
    return Deal.objects.create(
        series=series,
        date=day,
        **times_for(day)._asdict(),
        rules=rules,
        seed=sha256(f"{day}{series_id.removeprefix(Series.SITE)}".encode()).hexdigest(),
        deck=" ".join(deck),
        solution=" ".join(solution),
        difficulty="medium",
        par=44,
    )


def make_bonus_deals(day):
    """The day's four bonus deals, which WIN wins. Those that are missing are made."""
    stored = {deal.series_id: deal for deal in Deal.objects.filter(date=day)}
    return [stored.get(each) or make_deal(day, series_id=each) for each in Series.BONUS]


def make_player(name, *, bot=False):
    return sign_up(name, PASSWORD, bot=bot, viewer=None)


def make_guest():
    return Player.objects.create()


def finish(player, deal, cards):
    return start_daily(player, deal, clearing(cards), finish=True)


def finish_on(day, player, cards, clock_time="12:00"):
    deal = Deal.objects.filter(series=Series.SITE, date=day).first() or make_deal(day)
    with time_machine.travel(at(day, clock_time)):
        return finish(player, deal, cards)


def finish_day(player, day, daily, *bonuses, clock_time="12:00"):
    """Plays the daily deal and then bonus deals, to these scores. Returns the games."""
    games = [finish_on(day, player, daily, clock_time)]
    with time_machine.travel(at(day, clock_time) + timedelta(seconds=1)):
        played = zip(make_bonus_deals(day), bonuses, strict=False)
        return games + [finish(player, deal, cards) for deal, cards in played]


def client_of(player=None):
    """An API client that sends JSON, and the player's token."""
    return ApiClient(new_token(player) if player else None)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def ranking(period="today", **query):
    rows = client_of().get(f"leaderboards/{period}/", **query).json()["results"]
    return [(row["rank"], row["player"], row["cleared"]) for row in rows]


def with_skill(game, skill, choices=()):
    """Gives a finished game a figure of the test's choosing, as the worker would store it."""
    with transaction.atomic():
        players = lock_players([game.player_id])
        Game.objects.filter(pk=game.pk).update(
            skill=skill, skill_version=REFERENCE_VERSION, choices=choices
        )
        scorekeeper().results_changed(players, [game.deal])
    return game


def pick_the_known_deal(secret, day, rules):
    """In place of the solver: the deck that WIN wins."""
    seed = sha256(f"{secret}{day}".encode()).hexdigest()
    cards = {"deck": " ".join(DECK), "solution": " ".join(WIN)}
    return {"rules": rules, "seed": seed, "difficulty": "medium", "par": 44, **cards}


def pick_known_bonus_deals(secret, day, rules, daily_win_rate):
    return [pick_the_known_deal(f"{secret}{each}", day, rules) for each in Series.BONUS]


def standings(player, season):
    rows = client_of(player).get(f"seasons/{season.pk}/standings/").json()["results"]
    return [(row["rank"], row["player"], row["total"], row["days"]) for row in rows]


def sign_in_as(player, guest):
    """Sign the guest's browser in to the player's account."""
    form = {"username": player.username, "password": PASSWORD}
    assert browser_of(guest).post("/account/sign-in/", form).status_code == 302
