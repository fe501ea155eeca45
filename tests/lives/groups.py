"""Leagues, seasons and rooms, as the docs describe them. No product code is used."""

from copy import copy
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from math import ceil

from tests.lives.model import DAILY, DAY, Account, World, mean_accuracy, ranks, settles_at

TIME_LIMIT = timedelta(minutes=5)


@dataclass(eq=False)
class League:
    world: World = field(repr=False)
    id: str
    invite_code: str
    owner: Account
    members: list
    seasons: list = field(default_factory=list)

    @property
    def season(self):
        """The season whose last deal has not closed, if there is one."""
        return next((each for each in self.seasons if not each.is_over), None)

    def join(self, account):
        if account not in self.members:
            self.members.append(account)
            if (season := self.season) and not (season.is_sealed and season.has_begun):
                season.enter(account)

    def leave(self, account):
        self.members.remove(account)
        for season in self.seasons:
            season.audience.discard(account)
        if self.season and account in self.season.entrants:
            self.season.left.add(account)
        if not self.members:
            self.world.leagues.remove(self)
        elif account is self.owner:
            self.owner = min(self.members, key=lambda member: member.is_hidden)


@dataclass(eq=False)
class Season:
    league: League = field(repr=False)
    id: str
    days: list
    measure: str
    is_sealed: bool
    entrants: set = field(default_factory=set)
    audience: set = field(default_factory=set)
    left: set = field(default_factory=set)
    # Pairs of an account and a day: the sealed deals opened, and the games that the owner voided.
    opened: set = field(default_factory=set)
    voided: set = field(default_factory=set)
    ended_on: date | None = None
    # Once it is final: each entrant's games then, and those who are still hidden since then.
    final_games: dict | None = None
    hidden_since_final: set = field(default_factory=set)

    def __post_init__(self):
        self.world, self.first_day = self.league.world, self.days[0]
        self.planned_days = len(self.days)

    @property
    def series(self):
        return self if self.is_sealed else DAILY

    @property
    def has_begun(self):
        return self.world.today >= self.first_day

    @property
    def is_over(self):
        return self.world.today > self.days[-1]

    @property
    def is_final(self):
        return self.final_games is not None

    @property
    def stage(self):
        if self.is_final:
            return "finished"
        if not self.is_over:
            return "running" if self.has_begun else "coming"
        return "checking" if self.world.now >= settles_at(self.days[-1]) else "counting"

    def enter(self, account):
        self.entrants.add(account)
        self.audience.add(account)
        self.left.discard(account)

    def end_early(self):
        if closed := [day for day in self.days if day < self.world.today]:
            self.days, self.ended_on = closed, self.world.today
        else:
            self.audience.clear()
            self.league.seasons.remove(self)

    def void_late_arrivals(self, account, brought):
        if self.is_over and not self.is_final and not self.is_sealed:
            for game in brought:
                is_ranked = (game.series, game.kind) == (DAILY, "first")
                if is_ranked and not self.world.first_try(account, DAILY, game.day):
                    self.voided.add((account, game.day))

    def finish_if_due(self):
        if not self.is_final and self.world.now >= settles_at(self.ended_on or self.days[-1]) + DAY:
            self.finish()
        self.hidden_since_final = {each for each in self.hidden_since_final if each.is_hidden}

    def finish(self):
        self.final_games = {each: [*map(copy, self.games_of(each))] for each in self.entrants}
        self.hidden_since_final = {each for each in self.entrants if each.is_hidden}

    def games_of(self, account):
        """An entrant's finished first tries, whether they are voided or not."""
        if self.is_final:
            return self.final_games[account]
        games = [self.world.first_try(account, self.series, day) for day in self.days]
        return [game for game in games if game and game.finished_at]

    def is_voided(self, game):
        return game.is_voided or (game.account, game.day) in self.voided

    def is_withdrawn(self, account):
        is_hidden = account in self.hidden_since_final if self.is_final else account.is_hidden
        return is_hidden or account in self.left

    def standings(self):
        """Each entrant who has a line, with their rank, total and days. Unranked is None."""
        closed = sum(day < self.world.today for day in self.days)
        least_days = max(1, min(10, ceil(closed / 2))) if self.measure == "skill" else 1
        best = ceil(ceil(2 * self.planned_days / 3) * len(self.days) / self.planned_days)
        lines, scores = {}, {}
        for account in self.entrants:
            has_looked = any((account, day) in self.opened for day in self.days)
            is_shown = self.is_sealed or not self.is_withdrawn(account)
            if not (is_shown and (has_looked or self.games_of(account))):
                continue
            games = [game for game in self.games_of(account) if not self.is_voided(game)]
            if self.measure == "skill":
                total = mean_accuracy(games) if games else None
            else:
                total = sum(sorted(game.cleared for game in games)[-best:])
            lines[account] = (total or 0, len(games))
            if len(games) >= least_days and not self.is_withdrawn(account):
                scores[account] = total
        return {account: (ranks(scores).get(account), *line) for account, line in lines.items()}


@dataclass(eq=False)
class Room:
    world: World = field(repr=False)
    code: str
    present: list
    played_at: datetime
    # The games of the latest deal. `ends_at` is None unless it is still being played.
    games: list = field(default_factory=list)
    ends_at: datetime | None = None
    won: set = field(default_factory=set)

    @property
    def is_closed(self):
        return self.world.now >= self.played_at + DAY

    def leave(self, account):
        if account in self.present:
            self.present.remove(account)
            for game in self.games:
                if game.account is account and not game.finished_at:
                    game.finished_at = self.world.now

    def end_deal_if_due(self):
        now = self.world.now
        games = [game for game in self.games if not game.account.is_deleted]
        if self.ends_at and (now >= self.ends_at or all(game.finished_at for game in games)):
            self.played_at, self.ends_at = min(now, self.ends_at), None
            for game in games:
                game.finished_at = game.finished_at or self.played_at
        if games and not self.ends_at:
            best = min((-game.cleared, game.finished_at) for game in games)
            # Nobody wins by having no card cleared at the moment when the deal ends.
            if best != (0, self.played_at):
                self.won |= {game for game in games if (-game.cleared, game.finished_at) == best}

    def deal(self, games):
        self.games, self.played_at = games, self.world.now
        self.ends_at = self.played_at + TIME_LIMIT

    def players(self):
        """Each account that the room lists, with its cards in the latest deal and its wins."""
        cleared = {game.account: game.cleared for game in self.games}
        return {
            account: (cleared.get(account, 0), sum(g.account is account for g in self.won))
            for account in {*self.present, *cleared}
            if not account.is_deleted
        }
