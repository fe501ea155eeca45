"""Compares the site's answers with the model. `apis` has an API client for each account."""

from collections import Counter
from datetime import timedelta

from tests.lives.groups import Season
from tests.lives.model import BONUSES, DAILY, DAY, settles_at
from tests.support.factories import DECK, client_of

_GAME_FIELDS = ("kind", "moves", "cleared", "voided", "player", "dealt")


def read(api, path, **query):
    response = api.get(path, **query)
    assert response.status_code == 200, (path, response.json())
    return response.json()


def check_games(world, apis):
    """Every acknowledged game is its player's, whole, and shows only the cards that it drew."""
    for account in world.living:
        stored = {row["id"]: row for row in read(apis[account], "games/", limit=200)["results"]}
        games = {game.id: game for game in world.games if game.account is account}
        assert stored.keys() == games.keys()
        for game in games.values():
            row, dealt = stored[game.id], DECK[: 4 + 4 * game.moves.count("d")]
            expected = [game.kind, game.moves, game.cleared, game.is_voided, account.name, dealt]
            assert [row[name] for name in _GAME_FIELDS] == expected, game
            assert (row["status"] != "playing") == bool(game.finished_at), game
            game.skill = row["skill"]


def check_boards(world, apis, chosen_days):
    """The site's and each league's boards are right, for the periods that hold these days."""
    played = {game.day for game in world.games}
    periods = {"all": (played, 10)}
    for day in chosen_days:
        week, month = f"{day:%G-W%V}", f"{day:%Y-%m}"
        periods[str(day)] = ({day}, "best")
        periods[week] = ({each for each in played if f"{each:%G-W%V}" == week}, 3)
        periods[month] = ({each for each in played if f"{each:%Y-%m}" == month}, 5)
    readers = [("", client_of(), None)]
    readers += [(f"leagues/{each.id}/", apis[each.owner], each.members) for each in world.leagues]
    for period, (days, second_measure) in periods.items():
        for prefix, api, members in readers:
            for measure in ("first", second_measure):
                name = "skill" if isinstance(measure, int) else measure
                board = read(api, f"{prefix}leaderboards/{period}/", board=name)
                rows = {row["player"]: (row["rank"], row["score"]) for row in board["results"]}
                assert rows == world.board(days, measure, members), (prefix, period, name)
                assert board["players"] == len(rows)
                if members is None and any(row["game"] for row in board["results"]):
                    assert world.now >= settles_at(*days), "A board gave a game away."


def check_profiles(world, apis):
    for account in world.living:
        expected, own = world.profile(account), read(apis[account], "me/")
        assert {name: own[name] for name in expected} == expected
    for account in (each for each in world.accounts if each.name):
        found = client_of().get(f"players/{account.name}/").status_code
        assert found == (200 if account.is_listed else 404), account


def check_seasons(world, apis):
    for season in world.seasons:
        viewer = season.league.owner
        about = read(apis[viewer], f"seasons/{season.id}/")
        assert about["stage"] == season.stage, season
        rows = read(apis[viewer], f"seasons/{season.id}/standings/")["results"]
        total = "accuracy" if season.measure == "skill" else "total"
        shown = [
            (
                row["player"],
                None if row["days_needed"] else row["rank"],
                row[total] or 0,
                row["days"],
            )
            for row in rows
        ]
        lines = [(each.name_for(viewer), *line) for each, line in season.standings().items()]
        assert Counter(shown) == Counter(lines), season
        champions = [name for name, rank, *_rest in lines if rank == 1 and season.is_final]
        assert Counter(about["champions"]) == Counter(champions), season


def check_room(world, apis):
    room = world.room
    for viewer in room.present if room else ():
        response = apis[viewer].get(f"rooms/{room.code}/")
        assert response.status_code == (410 if room.is_closed else 200)
        if not room.is_closed:
            rows = response.json()["players"]
            expected = [
                (account.name_for(viewer) or "A friend", *figures)
                for account, figures in room.players().items()
            ]
            shown = [(row["player"], row["cleared"], row["wins"]) for row in rows]
            assert Counter(shown) == Counter(expected)


def check_pages(world, device):
    """A browser is who it should be, with the right friends and running scores."""
    account, page = device.account, device.get("/friends/")
    assert page.wsgi_request.user.pk == (account and account.id)
    if not account:
        return
    shown = {row["id"]: (row["name"], row["score"]) for row in page.context["friends"]}
    friends = world.friends(account).items()
    assert shown == {each.id: (each.name_for(account), score) for each, score in friends}


def check_void_reasons(world, browser_of):
    """The latest seasons give a reason for every voided game."""
    for season in world.seasons[-2:]:
        games = [game for each in season.standings() for game in season.games_of(each)]
        if voided := sorted(game.day for game in games if season.is_voided(game)):
            reasons = (
                browser_of(season.league.owner).get(f"/seasons/{season.id}/").context["voided"]
            )
            assert sorted(each.day for each in reasons if each.reason) == voided


def check_secrets(world, viewer, api):
    """A player, or a stranger, gets the games, cards and leagues that they may and no more."""
    for game in (each for each in world.games if each.account is not viewer):
        if not game.account.is_deleted:
            found = api.get(f"games/{game.id}/").status_code
            assert found == (200 if _may_watch(world, viewer, game) else 404), game
    for day in sorted(world.visited_days)[-2:]:
        for series in (DAILY, *BONUSES):
            response = api.get(f"deals/{day}/bonus/{series}/" if series else f"deals/{day}/")
            assert response.status_code == (200 if world.may_open(viewer, series, day) else 403)
            is_settled, first = world.now >= settles_at(day), world.first_try(viewer, series, day)
            if response.status_code == 200:
                deal = response.json()
                assert bool(deal["deck"]) == bool(is_settled or (first and first.finished_at))
                assert bool(deal["seed"]) == bool(deal["solution"]) == is_settled
    assert api.get(f"deals/{world.today + DAY}/").status_code == 404
    for league in (each for each in world.leagues if viewer not in each.members):
        paths = [f"leagues/{league.id}/", f"leagues/{league.id}/leaderboards/all/"]
        for path in paths + [f"seasons/{each.id}/standings/" for each in league.seasons]:
            assert api.get(path).status_code in (401, 404), path
    for season in (each for each in world.seasons if each.is_sealed):
        if viewer not in season.audience:
            assert api.get(f"seasons/{season.id}/deals/{season.days[0]}/").status_code == 404


def _may_watch(world, viewer, game):
    if game.account.is_hidden:
        return False
    if isinstance(game.series, tuple):
        room, _number = game.series
        played = any(each.series == game.series and each.account is viewer for each in world.games)
        return played and not (game in room.games and room.ends_at)
    is_admitted = not isinstance(game.series, Season) or viewer in game.series.audience
    return is_admitted and world.now >= settles_at(game.day)


def check_overview(world, operator):
    page = operator.get("/admin/").context
    counts = {day: world.counts[day] for day in sorted(world.counts)[-29:]}
    shown = {each.deal.date: each for each in page["days"]}
    for day, (_counted_at, expected) in counts.items():
        assert {name: getattr(shown[day], name) for name in expected} == expected, day
    # A share leaves out the days whose outcome was not yet known when they were counted.
    for share, part, whole, days_to_know in (
        ("finished", "finishers", "players", 0),
        ("back_next_day", "back_next_day", "newcomers", 1),
        ("back_next_week", "back_next_week", "newcomers", 13),
    ):
        wait = timedelta(days=days_to_know)
        known = [found for day, (at, found) in counts.items() if at >= settles_at(day) + wait]
        expected = (sum(each[part] for each in known), sum(each[whole] for each in known))
        assert page["shares"][share] == expected, share
