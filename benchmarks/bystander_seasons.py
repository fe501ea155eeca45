"""Fills the site of `benchmarks.bystander` with large seasons. It runs in the site's own shell."""

import json
import random
from datetime import timedelta

from django.db import transaction
from django.test import Client

from acesup_site.accounts.models import Player
from acesup_site.accounts.services import new_token
from games.selectors.deals import today
from leaderboards.models import Membership
from leaderboards.seasons.cells import Outcome
from leaderboards.seasons.models import Season
from leaderboards.seasons.services import create_season, standings
from leaderboards.services.leagues import MOST_MEMBERS, create_league


@transaction.atomic
def add_seasons(name: str, count: int, days: int, *, ended_days_ago: int = 0) -> None:
    """Enter 500 new players in `count` seasons, and print as JSON what a client needs of them.

    Everyone has a stored result for each past day. There are no games behind those results.
    """
    owner, *others = players = Player.objects.bulk_create(
        Player(username=f"{name} {number}") for number in range(MOST_MEMBERS)
    )
    seasons = [_add_season(owner, others, days, ended_days_ago) for _ in range(count)]
    browser = Client()
    browser.force_login(others[0])
    facts = {
        "tokens": [new_token(player) for player in players],
        "session": browser.session.session_key,
        "seasons": [season.pk for season in seasons],
        "leagues": [season.league_id for season in seasons],
    }
    print(json.dumps(facts, default=str))


def _add_season(owner: Player, others: list[Player], days: int, ended_days_ago: int) -> Season:
    league, chance = create_league(owner, "Large"), random.Random(0)
    Membership.objects.bulk_create(Membership(league=league, player=each) for each in others)
    season = create_season(league, owner, name="Long", first_day=today(), last_day=today())
    last_day = today() - timedelta(ended_days_ago)
    Season.objects.filter(pk=season.pk).update(
        first_day=last_day - timedelta(days - 1), last_day=last_day, best=days * 2 // 3
    )
    season = Season.objects.get(pk=season.pk)
    played, records = [day for day in season.days if day < today()], []
    for entrant in standings.lock_entrants(season):
        record = entrant.record
        for day in played:
            record = record.with_day(day, Outcome(chance.randint(30, 48), None))
        records.append((entrant, record))
    standings.store(records)
    return season
