"""Players, games, boards and the overview, as the docs describe them. No product code is used.

Nothing is kept up to date: every figure is worked out from the list of games when it is asked for.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from math import floor

DAY = timedelta(days=1)
WON = 48
# A deal's series is 0 for the daily deal, 1 to 4 for a bonus deal, or else a season or a room.
DAILY, BONUSES = 0, range(1, 5)


def opens_at(day):
    return datetime.combine(day, time(), UTC)


def settles_at(day):
    return opens_at(day + DAY) + timedelta(minutes=30)


def ranks(scores):
    """Each key's rank: one more than the number of higher scores."""
    return {key: 1 + sum(each > own for each in scores.values()) for key, own in scores.items()}


def mean_accuracy(games):
    """The mean of the games' accuracies, each rounded as it is shown."""
    tenths = [round(10 * round(100 / (1 + (min(g.skill, 0) / 3) ** 2), 1)) for g in games]
    return floor(sum(tenths) / len(tenths) + 0.5) / 10


@dataclass(eq=False)
class Account:
    id: int
    name: str | None = None
    # The name that the player chose, which signs them in even after an operator has reset it.
    own_name: str | None = None
    has_password: bool = False
    is_hidden: bool = False
    is_deleted: bool = False

    @property
    def is_listed(self):
        return bool(self.name) and not (self.is_hidden or self.is_deleted)

    def name_for(self, viewer):
        return self.name if self.is_listed or self is viewer else None


@dataclass(eq=False)
class Game:
    id: str
    account: Account
    series: object
    day: date
    kind: str
    moves: list = field(default_factory=list)
    finished_at: datetime | None = None
    is_voided: bool = False
    # The one figure that the model takes from the site. Other tests hold the solver to account.
    skill: float | None = None

    @property
    def cleared(self):
        return sum(move.startswith("x") for move in self.moves)

    @property
    def stands(self):
        return self.finished_at is not None and not self.is_voided


@dataclass(eq=False)
class Link:
    url: str
    game: Game
    is_withdrawn: bool = False

    @property
    def works(self):
        return not (self.is_withdrawn or self.game.is_voided or self.game.account.is_deleted)


@dataclass(eq=False)
class Answer:
    link: Link
    account: Account
    opened_at: datetime
    keeps_score: bool = True


@dataclass
class World:
    now: datetime
    accounts: list = field(default_factory=list)
    games: list = field(default_factory=list)
    links: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    leagues: list = field(default_factory=list)
    room: object = None
    # The days at which the clock has stopped.
    visited_days: set = field(default_factory=set)
    # For each day of the overview, when it was last counted and what was found.
    counts: dict = field(default_factory=dict)

    @property
    def today(self):
        return self.now.date()

    @property
    def living(self):
        return [each for each in self.accounts if not each.is_deleted]

    @property
    def seasons(self):
        return [season for league in self.leagues for season in league.seasons]

    def games_on(self, account, series, day):
        wanted = (account, series, day)
        return [each for each in self.games if (each.account, each.series, each.day) == wanted]

    def first_try(self, account, series, day):
        return next((g for g in self.games_on(account, series, day) if g.kind == "first"), None)

    def reached(self, account, day):
        """An account's first tries of a day: the daily deal, and one more for each win."""
        games = []
        for series in (DAILY, *BONUSES):
            if not (game := self.first_try(account, series, day)):
                break
            games.append(game)
            if not game.stands or game.cleared < WON:
                break
        return games

    def scoring(self, account, day):
        return [game for game in self.reached(account, day) if game.stands]

    def may_open(self, account, series, day):
        wins = sum(game.cleared == WON for game in self.scoring(account, day))
        return series <= wins or self.now >= settles_at(day)

    def daily_games(self, account):
        """The account's finished ranked games, by day."""
        games = [
            g for g in self.games if (g.account, g.series, g.kind) == (account, DAILY, "first")
        ]
        return {game.day: game for game in games if game.stands}

    def end_overdue_games(self):
        for game in self.games:
            is_by_day = not isinstance(game.series, tuple)
            is_running = game.kind != "practice" and not game.finished_at
            if is_by_day and is_running and self.now >= settles_at(game.day):
                game.finished_at = settles_at(game.day)

    def open_link(self, account, link):
        is_new = not any(each.link is link and each.account is account for each in self.answers)
        is_live = not (link.is_withdrawn or link.game.account.is_deleted)
        if is_new and is_live and link.game.account is not account:
            self.answers.append(Answer(link, account, self.now))

    def answering_game(self, answer):
        """The finished game that a link compares, if there is one yet."""
        sent = answer.link.game
        if answer.account is sent.account or answer.account.is_deleted or sent.account.is_deleted:
            return None
        if first := self.first_try(answer.account, DAILY, sent.day):
            return first if first.finished_at else None
        over = [g for g in self.games_on(answer.account, DAILY, sent.day) if g.finished_at]
        return min(over, key=lambda game: game.finished_at, default=None)

    def answers_between(self, one, other):
        pair = {one, other}
        answers = [each for each in self.answers if {each.account, each.link.game.account} == pair]
        return [each for each in answers if self.answering_game(each)]

    def friends(self, account):
        """Each friend's running score as (won, lost, tied), or None where it was ended."""
        scores, own = {}, self.daily_games(account)
        for other in self.living:
            kept = [each.keeps_score for each in self.answers_between(account, other)]
            is_mate = any({account, other} <= {*league.members} for league in self.leagues)
            if other is not account and (any(kept) or (is_mate and other.is_listed)):
                theirs = self.daily_games(other)
                leads = [own[day].cleared - theirs[day].cleared for day in own if day in theirs]
                score = (sum(n > 0 for n in leads), sum(n < 0 for n in leads), leads.count(0))
                scores[other] = score if any(kept) or not kept else None
        return scores

    def adopt(self, account, guest):
        """Give an account the games and links of the guest who signs in to it."""
        brought = [game for game in self.games if game.account is guest]
        for season in self.seasons:
            season.void_late_arrivals(account, brought)
        shared_days = set()
        for game in brought:
            if game.kind != "practice" and self.first_try(account, game.series, game.day):
                self._keep_as_practice(game)
                shared_days.add(game.day)
        for game in brought:
            own = [g for g in self.games_on(account, game.series, game.day) if not g.finished_at]
            if own and not game.finished_at:
                (game if game.kind == "practice" else own[0]).finished_at = self.now
        for game in brought:
            game.account = account
        for game in brought:
            reached = self.reached(account, game.day)
            is_decided = game.day in shared_days and reached and reached[-1].finished_at
            if is_decided and game.series in BONUSES and game not in reached:
                self._keep_as_practice(game)
        opened = [each.link for each in self.answers if each.account is account]
        for answer in self.answers:
            if answer.account is guest and answer.link not in opened:
                answer.account = account
        guest.is_deleted = True

    def _keep_as_practice(self, game):
        if game.kind != "practice":
            game.kind, game.finished_at = "practice", game.finished_at or self.now

    def delete(self, account):
        if self.room:
            self.room.leave(account)
        for league in [each for each in self.leagues if account in each.members]:
            league.leave(account)
        # Its finished games stay in the model, for the seasons in which it keeps its place.
        self.games = [g for g in self.games if g.account is not account or g.finished_at]
        account.is_deleted = True

    def board(self, days, measure, members=None):
        """A board's rows as {name: (rank, score)}."""
        scores = {}
        for account in self.living if members is None else members:
            daily = [game for day, game in self.daily_games(account).items() if day in days]
            if not account.is_listed:
                continue
            if measure == "first" and daily:
                games = [game for each in daily for game in self.scoring(account, each.day)]
                scores[account.name] = sum(game.cleared for game in games)
            elif measure == "best":
                tries = self.games_on(account, DAILY, *days)
                if cleared := [g.cleared for g in tries if g.stands and g.kind != "practice"]:
                    scores[account.name] = max(cleared)
            elif isinstance(measure, int) and len(daily) >= measure:
                scores[account.name] = mean_accuracy(daily)
        return {name: (rank, scores[name]) for name, rank in ranks(scores).items()}

    def profile(self, account):
        games = self.daily_games(account)

        def streak_to(day):
            return 1 + streak_to(day - DAY) if day in games else 0

        # A streak lives while its next day can be played, which a game begun before midnight can.
        begun = self.first_try(account, DAILY, self.today - DAY)
        is_in_grace = begun and not (begun.finished_at or begun.is_voided)
        last_days = [self.today - back * DAY for back in range(3 if is_in_grace else 2)]
        return {
            "username": account.name,
            "played": len(games),
            "wins": sum(game.cleared == WON for game in games.values()),
            "streak": max(map(streak_to, last_days)),
            "best_streak": max(map(streak_to, games), default=0),
            "accuracy": mean_accuracy(games.values()) if games else None,
        }

    def count_days(self):
        """Count the overview's days that are due: every two minutes, or six hours once settled."""
        for day in self.visited_days:
            if day < self.today - 30 * DAY:
                continue
            if day in self.counts:
                counted_at = self.counts[day][0]
                wait = timedelta(hours=6) if counted_at >= settles_at(day) else timedelta(minutes=2)
                if self.now < counted_at + wait:
                    continue
            self.counts[day] = (self.now, self._counts_of(day))

    def _counts_of(self, day):
        games = [g for g in self.games if g.series == DAILY and not g.account.is_deleted]
        games = [game for game in games if game.kind != "practice"]
        first_tries = [game for game in games if game.kind == "first"]
        today = [game for game in first_tries if game.day == day]
        # For each of the day's players, how many days away each of their first tries is.
        lives = [[(g.day - day).days for g in first_tries if g.account is p.account] for p in today]
        newcomers = [life for life in lives if min(life) == 0]
        answered = [(each.opened_at, self.answering_game(each)) for each in self.answers]
        return {
            "players": len(today),
            "finishers": sum(game.cleared == WON for game in today),
            "games": sum(game.day == day and bool(game.finished_at) for game in games),
            "newcomers": len(newcomers),
            "back_next_day": sum(1 in life for life in newcomers),
            "back_next_week": sum(any(7 <= n <= 13 for n in life) for life in newcomers),
            "answers": sum(max(at, g.finished_at).date() == day for at, g in answered if g),
        }
