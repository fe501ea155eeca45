"""Fills a site with large seasons, for `benchmarks.bystander`.

It runs in the site's own shell.
"""

import json
import random
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.test import Client

from acesup_site.accounts.services import new_token
from common.players.models import Player
from games.selectors.deals import today
from leaderboards.models import Membership
from leaderboards.scorecards import Outcome
from leaderboards.seasons.models import Season
from leaderboards.seasons.services import standings
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import MOST_MEMBERS, create_league


@transaction.atomic
def add_seasons(name: str, count: int, days: int, *, ended_days_ago: int = 0) -> None:
    """Enter 500 new players in `count` seasons, and print as JSON what a client needs of them.

    Everyone has a stored result for each past day. There are no games behind those results.
    """
    players = _add_players(name)
    seasons = [_add_season(players, days, ended_days_ago) for _ in range(count)]
    for season in seasons:
        _invent_results(season)
    browser = Client()
    browser.force_login(players[1])
    facts = {
        "tokens": [new_token(player) for player in players],
        "session": browser.session.session_key,
        "seasons": [season.pk for season in seasons],
        "leagues": [season.league_id for season in seasons],
    }
    print(json.dumps(facts, default=str))


def _add_players(name: str) -> list[Player]:
    """Make as many players as a league can hold."""
    return Player.objects.bulk_create(
        Player(username=f"{name} {number}") for number in range(MOST_MEMBERS)
    )


def _add_season(players: Sequence[Player], days: int, ended_days_ago: int) -> Season:
    """Make a league that the first player owns, with a season whose last day is today or past."""
    owner, *others = players
    league = create_league(owner, "Large")
    Membership.objects.bulk_create(Membership(league=league, player=each) for each in others)
    season = create_season(league, owner, name="Long", first_day=today(), last_day=today())
    last_day = today() - timedelta(ended_days_ago)
    Season.objects.filter(pk=season.pk).update(
        first_day=last_day - timedelta(days - 1),
        last_day=last_day,
    )
    return Season.objects.get(pk=season.pk)


def _invent_results(season: Season) -> None:
    played = [day for day in season.days if day < season.today]
    records, chance = [], random.Random(0)
    for entrant in standings.lock_entrants(season):
        record = entrant.record
        for day in played:
            record = record.with_day(day, Outcome.of(chance.randint(30, 48), None))
        records.append((entrant, record))
    standings.store(records)
