"""Hypothesis chooses what happens next, and after each step the site must agree with the model.

CI runs a few seeded lives. `LIVES=200 LIVES_SEED=7 make test ARGS=tests/lives` runs others.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

import time_machine
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from games.services import deals
from tests.lives import checks
from tests.lives.actions import Device, Site
from tests.lives.model import DAILY, DAY, WON
from tests.support.factories import client_of, pick_the_known_deal

# A Friday before a month that begins on a Sunday, and a Wednesday in a week that spans two years.
STARTS = [datetime(2026, 2, 27, 12, tzinfo=UTC), datetime(2026, 12, 30, 12, tzinfo=UTC)]
# Few scores, so that ties are common.
SCORES = [0, 5, 20, 20, 40, WON, WON, WON]
# The clock stops in a day's middle, before its end, in the grace period and just after settling.
TIMES = [time(0, 10), time(0, 40), time(12), time(23, 45)]


class Lives(RuleBasedStateMachine):
    """Five devices and an operator. Each method under `WEIGHTS` is one thing that can happen."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.history = clock, []
        self.savepoint = transaction.savepoint()

    def teardown(self):
        note("\n".join(self.history))
        connection.check_constraints()
        transaction.savepoint_rollback(self.savepoint)

    @initialize(random=st.randoms(use_true_random=True))
    def begin(self, random):
        # Hypothesis only seeds the choices. Its own draws favour small and repeated values, and a
        # life needs many different steps to reach a season's end.
        random.seed(f"{os.environ.get('LIVES_SEED', 0)} {random.random()}")
        self.random, self.site = random, Site(self.clock, random.choice(STARTS))
        self.world, self.devices = self.site.world, [Device() for _ in range(5)]
        for device, has_password in zip(self.devices, (True, True, False), strict=False):
            self.site.take_name(device, has_password)
        league = self.site.make_league(self.devices[0].account)
        for device in self.devices[1:3]:
            self.site.join_league(device.account, league)
        self.make_season()
        self.everyone_plays()
        self.check()

    @rule()
    def step(self):
        self.site.wait(timedelta(seconds=1))
        while not self.try_to(*self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))):
            self.history.pop()
        self.check()

    def try_to(self, action):
        """Take an action, and return whether it was possible."""
        self.history.append(f"{self.world.now:%a %d %H:%M:%S} {action}")
        with suppress(_NothingToChoose):
            getattr(self, action)()
            return True
        return False

    def check(self):
        site, world, random = self.site, self.world, self.random
        for device in self.devices:
            if device.account and device.account.is_deleted:
                device.account = None
        site.work()
        checks.check_games(world, site.apis)
        for season in world.seasons:
            season.finish_if_due()
        # Today's boards are read at every step, and the earlier days' and the viewers' in turn.
        checks.check_boards(
            world, site.apis, {world.today, random.choice(sorted(world.visited_days))}
        )
        checks.check_profiles(world, site.apis)
        checks.check_seasons(world, site.apis)
        checks.check_void_reasons(world, site.browser)
        checks.check_room(world, site.apis)
        checks.check_overview(world, site.operator)
        checks.check_pages(world, random.choice(self.devices))
        viewer = random.choice([None, *world.living])
        checks.check_secrets(world, viewer, site.apis[viewer] if viewer else client_of())

    def pick(self, options):
        if not (options := list(options)):
            raise _NothingToChoose
        chosen = self.random.choice(options)
        self.history[-1:] = [f"{line} · {_short(chosen)}" for line in self.history[-1:]]
        return chosen

    def named(self):
        return [each for each in self.world.living if each.name]

    def live_games(self):
        return [game for game in self.world.games if not game.account.is_deleted]

    def how_far(self):
        return self.pick(SCORES), self.pick([True, True, True, False])

    def pass_time(self):
        """Move the clock to one of its coming stops, and most often to the next."""
        now = self.world.now
        stops = [datetime.combine(now + days * DAY, each, UTC) for days in (0, 1) for each in TIMES]
        coming = [each for each in stops if each > now + timedelta(minutes=10)]
        self.site.wait(self.pick([coming[0], *coming[:4]]) - now)

    def skip_days(self):
        self.site.wait(self.pick([2, 7]) * DAY)

    def play_today(self):
        """Play the daily deal, and perhaps the bonus deals that each win opens."""
        device = self.pick(self.devices)
        for series in range(self.pick([1, 2, 3, 5])):
            self.site.play(device, series, self.world.today, *self.how_far())

    def everyone_plays(self):
        for device in self.devices:
            self.site.play(device, DAILY, self.world.today, *self.how_far())

    def play_any_deal(self):
        day = self.pick(sorted(self.world.visited_days)[-2:])
        self.site.play(self.pick(self.devices), self.pick(range(3)), day, *self.how_far())

    def play_sealed_deal(self):
        today = self.world.today
        season = self.pick(
            each for each in self.world.seasons if each.is_sealed and today in each.days
        )
        for device in self.random.sample(self.devices, 3):
            self.site.play(device, season, today, *self.how_far())

    def go_on(self):
        game = self.pick(each for each in self.live_games() if not each.finished_at)
        self.site.go_on(game, *self.how_far())

    def take_name(self):
        self.site.take_name(self.pick(self.devices), self.pick([True, False]))

    def sign_in(self):
        self.site.sign_in(self.pick(self.devices), self.pick(self.named()), self.devices)

    def sign_out(self):
        self.site.sign_out(self.pick(self.devices))

    def delete_account(self):
        self.site.delete_account(self.pick(self.devices if len(self.named()) > 2 else []))

    def challenge(self):
        game = self.pick(g for g in self.live_games()[-12:] if g.series == DAILY and g.finished_at)
        if link := self.site.share(game):
            self.site.open_link(self.pick(self.devices), link)

    def open_link(self):
        self.site.open_link(self.pick(self.devices), self.pick(self.world.links))

    def withdraw_link(self):
        self.site.withdraw(self.pick(each for each in self.world.links if each.works))

    def end_running_score(self):
        device = self.pick(each for each in self.devices if each.account)
        self.site.end_running_score(device, self.pick(self.world.friends(device.account)))

    def make_league(self):
        self.site.make_league(self.pick(self.named() if len(self.world.leagues) < 2 else []))

    def join_league(self):
        league = self.pick(self.world.leagues)
        outsider = self.pick(each for each in self.world.living if each not in league.members)
        self.site.join_league(outsider, league)

    def leave_league(self):
        league = self.pick(self.world.leagues)
        self.site.leave_league(self.pick(league.members), league)

    def make_season(self):
        self.site.make_season(
            self.pick(self.world.leagues),
            days_ahead=self.pick([0, 0, 0, 1]),
            length=self.pick([1, 2, 3, 6]),
            weekdays=self.pick([[1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6, 7]]),
            measure=self.pick(["cleared", "skill"]),
            is_sealed=self.pick([False, False, True]),
        )

    def admit(self):
        season = self.pick(each for each in self.world.seasons if not each.is_over)
        waiting = [each for each in season.league.members if each not in season.audience]
        self.site.admit(season, self.pick(waiting))

    def end_season(self):
        self.site.end_season(self.pick(each for each in self.world.seasons if not each.is_final))

    def void_in_season(self):
        season = self.pick(each for each in self.world.seasons if not each.is_final)
        entrant = self.pick(each for each in self.world.living if each in season.standings())
        self.site.void_in_season(season, self.pick(season.games_of(entrant)))

    def join_room(self):
        for _ in range(2):
            self.site.join_room(self.pick(self.named()))

    def leave_room(self):
        room = self.world.room
        self.site.leave_room(self.pick(room.present if room and not room.is_closed else []))

    def race(self):
        room = self.world.room
        self.pick(room.present if room and not (room.is_closed or room.ends_at) else [])
        self.site.deal_in_room()
        for game in room.games:
            self.site.wait(timedelta(seconds=1))
            self.site.go_on(game, *self.how_far())

    def hide(self):
        account = self.pick(each for each in self.named() if not each.is_hidden)
        self.site.hide(account, on_form=self.pick([True, False]))

    def reset_name(self):
        self.site.reset_name(self.pick(self.named()))

    def void(self):
        on_boards = [game for game in self.live_games() if isinstance(game.series, int)]
        self.site.void(self.pick(game for game in on_boards[-15:] if not game.is_voided))

    def undo(self):
        def account_of(line):
            return getattr(line.subject, "account", line.subject)

        self.site.undo(self.pick(each for each in self.site.log if not account_of(each).is_deleted))

    def delete_spam(self):
        self.site.delete_spam(self.pick(self.world.living if len(self.named()) > 2 else []))


WEIGHTS = {
    **{"pass_time": 30, "skip_days": 1},
    **{
        "play_today": 10,
        "everyone_plays": 8,
        "play_any_deal": 3,
        "play_sealed_deal": 10,
        "go_on": 6,
    },
    **{"take_name": 3, "sign_in": 5, "sign_out": 4, "delete_account": 1},
    **{"challenge": 5, "open_link": 2, "withdraw_link": 1, "end_running_score": 1},
    **{"make_league": 1, "join_league": 4, "leave_league": 1},
    **{"make_season": 5, "admit": 6, "end_season": 2, "void_in_season": 3},
    **{"join_room": 2, "leave_room": 2, "race": 8},
    **{"hide": 4, "reset_name": 3, "void": 5, "undo": 9, "delete_spam": 1},
}


class _NothingToChoose(Exception):
    """The chosen action is not possible at the moment."""


def _short(chosen):
    """Name a choice for the history: a device by its account, and anything else by its id."""
    if isinstance(chosen, Device):
        return f"device of {chosen.account and chosen.account.id}"
    return str(getattr(chosen, "id", getattr(chosen, "url", chosen)))[:10]


def test_the_site_agrees_with_a_naive_model(db, monkeypatch):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)
    # A new site's archive of a week would double the days that the overview counts at each stop.
    monkeypatch.setattr(deals, "DAYS_READY", 1)
    limits = settings(
        max_examples=int(os.environ.get("LIVES", 2)),
        stateful_step_count=70,
        # A life takes seconds, so shrinking one would take hours. Its history is printed instead.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with time_machine.travel(STARTS[0], tick=False) as clock:
        run_state_machine_as_test(lambda: Lives(clock), settings=limits)
