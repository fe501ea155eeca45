"""Random histories, after which every board must equal one worked out from the games alone."""

import random
from datetime import date, timedelta
from operator import attrgetter

import pytest
from django.core.management import call_command

from acesup_site.accounts import services as accounts
from common.players.models import Player
from games.models import Game
from games.refusals import Refusal
from games.services.deadlines import settle_due_days
from games.services.games import start_daily
from games.services.records import adopt_games, set_voided
from leaderboards.selectors.boards import find_board, page_of
from tests.support.factories import PASSWORD, at, clearing, make_deal, make_guest, make_player

# Across the end of a week and of a month.
DAYS = [date(2026, 2, 27) + timedelta(days=offset) for offset in range(5)]
PERIODS = {
    **{str(day): [day] for day in DAYS},
    "2026-W09": DAYS[:3],
    "2026-W10": DAYS[3:],
    "2026-02": DAYS[:2],
    "2026-03": DAYS[2:],
    "all": DAYS,
}


def act(chance, deal):
    player = chance.choice([*Player.objects.order_by("pk"), None])
    name, cards = f"p{chance.getrandbits(40)}", chance.choice([0, 16, 31, 32, 47, 48])
    kind = chance.choices(
        ["finish", "abandon", "join", "sign up", "hide", "void", "delete", "adopt"],
        [14, 2, 4, 2, 2, 2, 1, 1],
    )[0]
    if player is None or kind == "join":
        make_guest() if chance.random() < 0.4 else make_player(name, bot=chance.random() < 0.2)
    elif kind in ("finish", "abandon"):
        try:
            start_daily(player, deal, clearing(cards), finish=kind == "finish")
        except Refusal as refusal:
            assert refusal.code == "game_in_progress"
    elif kind == "sign up":
        accounts.sign_up(name, PASSWORD, viewer=player)
    elif kind == "hide":
        accounts.update_player(player, is_hidden=not player.is_hidden)
    elif kind == "void" and (games := list(Game.objects.order_by("started_at"))):
        game = chance.choice(games)
        set_voided(game, voided=not game.voided)
    elif kind == "delete":
        accounts.delete_player(player)
    elif kind == "adopt" and (guest := Player.objects.filter(username=None).order_by("pk").first()):
        adopt_games(player, guest)


def naive_board(days, name):
    lines = []
    for player in Player.objects.filter(username__isnull=False, is_hidden=False):
        games = [
            game
            for game in player.games.select_related("deal").order_by("finished_at")
            if game.is_over and not game.voided and game.deal.date in days
            if game.kind == "first" or (name, game.kind) == ("best", "retry")
        ]
        if games and player.is_bot == (name == "bots"):
            games = [max(games, key=lambda game: game.cleared)] if name == "best" else games
            scores = [game.position.cleared for game in games]
            reached = ([game for game in games if game.cleared] or games[:1])[-1].finished_at
            lines.append((-sum(scores), reached, player.pk, player.username, scores))
    return [
        (1 + sum(other[0] < total for other in lines), who, -total, len(scores), scores.count(48))
        for total, _, _, who, scores in sorted(lines)
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_board_equals_a_naive_sort(db, clock, seed):
    chance, rows_compared = random.Random(seed), 0
    for day in DAYS:
        clock.move_to(at(day, "12:00"))
        settle_due_days()
        deal = make_deal(day)
        for _ in range(30):
            act(chance, deal)
        for period, days in PERIODS.items():
            names = ["first", "bots", *(["best"] if len(period) == 10 else [])]
            for name in names if days[0] <= day else []:
                page, expected = page_of(find_board(period, name), None), naive_board(days, name)
                figures = attrgetter("rank", "player", "cleared", "days", "wins")
                assert list(map(figures, page.results)) == expected, (period, name)
                assert page.players == len(expected)
                if page.histogram:
                    scores = [row[2] for row in expected]
                    assert page.histogram == [scores.count(score) for score in range(49)]
                rows_compared += len(expected)
    assert rows_compared > 100
    call_command("audit")
