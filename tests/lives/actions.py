"""What people and the operator do. Each action goes through the site's routes and into the model.

An action that makes no sense at the moment, such as signing in with no account, does nothing.
"""

from datetime import timedelta
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from django.contrib.messages import get_messages
from django.test import Client

from acesup_site.accounts.services import update_player
from acesup_site.staff.dashboard.tasks import count_days
from common.players.models import Player
from games.analysis.skill import measure_games
from games.services.deadlines import settle_days
from games.tasks import make_deals
from leaderboards.seasons.services.deals import order_sealed_deals
from leaderboards.seasons.services.finishing import settle_seasons
from tests.lives.groups import League, Room, Season
from tests.lives.model import DAILY, DAY, WON, Account, Game, Link, World, settles_at
from tests.support.factories import PASSWORD, browser_of, clearing, client_of, make_player
from tests.support.forms import admin_form
from tests.support.rooms import stock_deals


class Device(Client):
    """A browser, with the account that it should be signed in to."""

    def __init__(self):
        super().__init__()
        self.account = None
        # The challenges that it opened while it had no account.
        self.opened = []

    def api(self, method, path, **body):
        return getattr(self, method)(f"/api/v1/{path}", body, content_type="application/json")

    def submit(self, path, **fields):
        response = self.post(path, fields)
        assert response.status_code == 302, (path, response.content.decode())
        return response


class Logged(NamedTuple):
    """A line of the moderation log. A reset keeps the name before it and the name after it."""

    id: int
    kind: str
    subject: Account | Game
    names: tuple = ()


class Site:
    def __init__(self, clock, now):
        self.clock, self.world = clock, World(now)
        self.apis, self.log, self._names = {}, [], (f"Name {n}" for n in count(2))
        self.wait(timedelta())
        operator = make_player("grace")
        update_player(operator, is_staff=True, is_superuser=True)
        self.operator = browser_of(operator)
        self.work()

    def wait(self, time):
        world = self.world
        world.now += time
        self.clock.move_to(world.now)
        world.end_overdue_games()
        if world.today not in world.visited_days:
            world.visited_days.add(world.today)
            _run(make_deals)

    def work(self):
        """Run the jobs that workers would run, and bring the model up to the same moment."""
        world = self.world
        if room := world.room:
            room.end_deal_if_due()
            client_of().get(f"rooms/{room.code}/")
        for job in (order_sealed_deals, settle_days, measure_games, settle_seasons, count_days):
            _run(job)
        world.count_days()

    # Accounts

    def _signed_in(self, device, account=None):
        """Note that a browser now has an account: this one, or else a new one."""
        if account is None:
            account = Account(int(device.session["_auth_user_id"]))
            self.world.accounts.append(account)
            self.apis[account] = client_of(Player.objects.get(pk=account.id))
        elif device.account:
            self.world.adopt(account, device.account)
        device.account = account
        while device.opened:
            self.world.open_link(account, device.opened.pop())

    def _as_guest_at_least(self, device):
        if not device.account:
            assert device.api("post", "guests/").status_code == 204
            self._signed_in(device)
        return device.account

    def take_name(self, device, has_password):
        """Sign up, or change the name that the account has."""
        name = next(self._names)
        if device.account and device.account.name:
            device.submit("/account/", username=name)
        else:
            device.submit("/account/sign-up/", username=name, password=PASSWORD * has_password)
            if not device.account:
                self._signed_in(device)
            device.account.has_password = has_password
        device.account.name = device.account.own_name = name

    def sign_out(self, device):
        if device.account and device.account.name:
            device.submit("/account/sign-out/", confirmed="1")
            device.account = None

    def sign_in(self, device, account, devices):
        """Sign in with the password, or else with a code from a device that is signed in."""
        other = next((each for each in devices if each.account is account), None)
        if device.account is account or not (account.has_password or other):
            return
        self.sign_out(device)
        if account.has_password:
            device.submit("/account/sign-in/", username=account.own_name, password=PASSWORD)
        else:
            code = other.api("post", "me/device-codes/").json()["code"]
            device.submit("/account/link/", code=code)
        self._signed_in(device, account)

    def delete_account(self, device):
        if account := device.account:
            device.submit("/account/delete/", password=PASSWORD, name=account.name or "")
            self.world.delete(account)

    # Games

    def play(self, device, series, day, cards, finish):
        """Begin a game, or go on with the one that is unfinished. Returns it, unless refused."""
        world, account = self.world, self._as_guest_at_least(device)
        if isinstance(series, Season):
            path, is_allowed = f"seasons/{series.id}/deals/{day}/", account in series.audience
        else:
            path = f"deals/{day}/bonus/{series}/" if series else f"deals/{day}/"
            is_allowed = world.may_open(account, series, day)
        response = device.api("post", f"{path}games/", moves=clearing(cards), finish=finish)
        if not is_allowed:
            assert response.status_code in (403, 404)
            return None
        if isinstance(series, Season) and world.now < settles_at(day):
            series.opened.add((account, day))
        earlier = world.games_on(account, series, day)
        if unfinished := next((each for each in earlier if not each.finished_at), None):
            assert response.json()["game"]["id"] == unfinished.id
            return self.go_on(unfinished, cards, finish)
        kind = "practice" if day < world.today else "retry" if earlier else "first"
        if kind == "retry" and series != DAILY:
            assert response.json()["code"] == "game_over"
            return None
        assert response.status_code == 201, response.json()
        world.games.append(game := Game(response.json()["id"], account, series, day, kind))
        return self._saved(game, cards, finish)

    def go_on(self, game, cards, finish):
        """Play on from any device. A deal that its player was shut out of can only be ended."""
        is_shut_out = isinstance(game.series, Season) and game.account not in game.series.audience
        cards = game.cleared if is_shut_out else max(cards, game.cleared)
        response = self.apis[game.account].save({"id": game.id}, clearing(cards), finish=finish)
        assert response.status_code == 200 or is_shut_out, response.json()
        return self._saved(game, cards, finish) if response.status_code == 200 else None

    def _saved(self, game, cards, finish):
        game.moves = clearing(cards)
        game.finished_at = self.world.now if finish or cards == WON else None
        return game

    # Challenges

    def share(self, game):
        response = self.apis[game.account].post(f"games/{game.id}/challenge/")
        if game.is_voided:
            assert response.status_code == 403
            return None
        url = urlsplit(response.json()["url"]).path
        link = next((each for each in self.world.links if each.url == url), None)
        if not link:
            self.world.links.append(link := Link(url, game))
        assert not link.is_withdrawn
        return link

    def open_link(self, device, link):
        world = self.world
        assert device.get(link.url).status_code == (200 if link.works else 404)
        if link.works and device.account:
            world.open_link(device.account, link)
        elif link.works:
            device.opened.append(link)

    def withdraw(self, link):
        world, game = self.world, link.game
        response = self.apis[game.account].send("DELETE", f"games/{game.id}/challenge/", "")
        assert response.status_code == 204
        for each in (each for each in world.links if each.game is game):
            each.is_withdrawn = True
        world.answers = [
            each
            for each in world.answers
            if each.link.game is not game or world.answering_game(each)
        ]

    def end_running_score(self, device, friend):
        device.submit("/friends/", end=friend.id)
        for answer in self.world.answers_between(device.account, friend):
            answer.keeps_score = False

    # Leagues and seasons

    def make_league(self, account):
        made = self.apis[account].post("leagues/", name=next(self._names)).json()
        code = made["invite_url"].split("/")[-2]
        self.world.leagues.append(
            league := League(self.world, made["id"], code, account, [account])
        )
        return league

    def join_league(self, account, league):
        response = self.apis[account].post(f"invitations/{league.invite_code}/")
        assert (response.status_code < 300) == bool(account.name)
        if account.name:
            league.join(account)

    def leave_league(self, account, league):
        self.browser(account).submit(f"/leagues/{league.id}/members/", action="leave")
        league.leave(account)

    def make_season(self, league, days_ahead, length, weekdays, measure, is_sealed):
        first = self.world.today + days_ahead * DAY
        days = [first + n * DAY for n in range(length)]
        counted = [day for day in days if day.isoweekday() in weekdays]
        response = self.apis[league.owner].post(
            f"leagues/{league.id}/seasons/",
            **{"name": "A season", "first_day": str(first), "last_day": str(days[-1])},
            **{"weekdays": weekdays, "measure": measure, "sealed": is_sealed},
        )
        assert response.status_code == (201 if counted and not league.season else 400)
        if response.status_code == 201:
            season = Season(league, response.json()["id"], counted, measure, is_sealed)
            season.first_day = first
            league.seasons.append(season)
            for member in league.members:
                season.enter(member)

    def admit(self, season, account):
        owner = self.apis[season.league.owner]
        assert owner.post(f"seasons/{season.id}/players/", player=account.name).status_code == 200
        season.enter(account)

    def end_season(self, season):
        """End a season early, or make the result of one that is being checked final."""
        owner = self.browser(season.league.owner)
        if season.stage == "checking":
            owner.submit(f"/seasons/{season.id}/", action="confirm")
            season.finish()
        elif not season.is_over:
            owner.submit(f"/seasons/{season.id}/", action="end")
            season.end_early()

    def void_in_season(self, season, game):
        """Void a game as the league's owner, or take that back."""
        owner, page = self.browser(season.league.owner), f"/seasons/{season.id}/days/{game.day}/"
        rows = [each["row"] for each in owner.get(page).context["results"]]
        (entrant,) = [row.entrant_id for row in rows if row.player_id == game.account.id]
        if (game.account, game.day) in season.voided:
            owner.submit(page, restore=entrant)
        else:
            owner.submit(page, entrant=entrant, reason="Looked at the cards")
        season.voided ^= {(game.account, game.day)}

    def browser(self, account):
        """Return a browser of the account's that is not one of the devices."""
        browser = Device()
        browser.force_login(Player.objects.get(pk=account.id))
        return browser

    # Rooms

    def join_room(self, account):
        world, api = self.world, self.apis[account]
        if world.room and not world.room.is_closed:
            assert api.post(f"rooms/{world.room.code}/players/").status_code == 200
            if account not in world.room.present:
                world.room.present.append(account)
        else:
            world.room = Room(world, api.post("rooms/").json()["code"], [account], world.now)

    def leave_room(self, account):
        room = self.world.room
        self.browser(account).submit(f"/rooms/{room.code}/", action="leave")
        room.leave(account)

    def deal_in_room(self):
        world, room = self.world, self.world.room
        stock_deals(1)
        path = f"rooms/{room.code}/"
        answers = [self.apis[each].post(f"{path}deals/").status_code for each in room.present]
        assert 201 in answers and set(answers) <= {201, 403}
        self.wait(timedelta(seconds=3))
        polls = {each: self.apis[each].get(path).json() for each in room.present}
        games = [
            Game(poll["game"], account, (room, poll["deal"]), world.today, "first")
            for account, poll in polls.items()
        ]
        world.games += games
        room.deal(games)

    # The operator

    def _operate(self, path, **fields):
        """Send one of the operator's forms, and return the levels of the messages that it gives."""
        response = self.operator.post(path, fields)
        assert response.status_code == 302, response.content.decode()
        levels = {each.level_tag for each in get_messages(response.wsgi_request)}
        self.operator.cookies.pop("messages", None)
        return levels

    def _edit(self, account, **changes):
        path = f"/admin/accounts/player/{account.id}/change/"
        self._operate(path, **admin_form(self.operator, path) | changes)

    def _on_list(self, model, action, row, **fields):
        self._operate(f"/admin/{model}/", action=action, _selected_action=row.id, **fields)

    def logged_ids(self):
        page = self.operator.get("/admin/reports/log/")
        return [each.pk for each in page.context["actions"]]

    def _note(self, kind, subject, *names):
        latest = self.logged_ids()[:1]
        assert latest and latest[0] not in [each.id for each in self.log], "It was not logged."
        self.log.append(Logged(latest[0], kind, subject, names))

    def hide(self, account, on_form):
        if on_form:
            self._edit(account, is_hidden=True)
        else:
            self._on_list("accounts/player", "hide", account)
        account.is_hidden = True
        self._note("hide", account)

    def reset_name(self, account):
        old, account.name = account.name, next(self._names)
        self._edit(account, username=account.name)
        self._note("reset", account, old, account.name)

    def void(self, game):
        self._on_list("games/game", "void", game)
        game.is_voided = True
        self._note("void", game)

    def undo(self, line):
        subject, levels = line.subject, self._operate("/admin/reports/log/", undo=line.id)
        later = self.log[self.log.index(line) + 1 :]
        if line.kind == "reset" and any(
            each.kind == "reset" and each.subject is subject for each in later
        ):
            assert levels == {"error"}
            return
        self.log.remove(line)
        if line.kind == "reset":
            old, given = line.names
            name = self.apis[subject].get("me/").json()["username"]
            assert name == old if subject.name == given else name in (old, subject.name)
            assert levels == ({"success"} if name == old else {"warning"})
            subject.name = name
            return
        assert levels == {"success"}
        if line.kind == "hide":
            subject.is_hidden = False
        else:
            subject.is_voided = False

    def delete_spam(self, account):
        self._on_list("accounts/player", "delete_selected", account, post="yes")
        self.world.delete(account)
        self.world.counts.clear()


def _run(job):
    # The job that measures games reports only its urgent rows as left.
    while job() or (job is measure_games and job.due().exists()):
        pass
