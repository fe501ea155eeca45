"""Fills a site with simulated players and their past, through the services that people use.

The clock is set back for each game, so every deadline, streak, season and award is the site's own.
"""

import random
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any

from django.conf import settings
from django.utils import timezone
from time_machine import travel

from acesup_site.accounts.services import sign_up
from acesup_site.pages.about.models import SiteText
from common.jobs.jobs import Job
from common.players.models import Player
from games import kit
from games.analysis.skill import measure_games
from games.days import DAY
from games.deal_picker import Fields
from games.engine import DEAL, RULE_SETS, Position, Status, deck_of_number, write
from games.engine.shuffle import seed_of_number
from games.models import Deal
from games.practice_deals import GradedDeal, offered_deals
from games.selectors.deals import times_for, today
from games.services.choices import count_choices
from games.services.deadlines import settle_days
from games.services.deals import make_bonus_deals, make_deal, site_series
from games.services.games import start_daily
from games.solver.blind import autoplay
from games.solver.deals import GRADE_OF_WEEKDAY, GRADES, simulated_scores
from leaderboards.awards.services import finish_periods, give_awards
from leaderboards.seasons.services.finishing import settle_seasons
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join

VISITOR = "Simulated You"
_OTHERS = ("Owl", "Fox", "Elk", "Ram", "Bee", "Hen", "Cat", "Jay", "Ant")
# It follows the name, because a phone cuts a long name short.
_LABEL = " - simulated"
# The share of rounds that each player thinks through. The visitor's is first.
_CARE = (0.8, 0.95, 0.9, 0.85, 0.75, 0.7, 0.6, 0.5, 0.4, 0.3)
_DAYS_MISSED = 0.15
_LEAGUE_SIZE = 6
_BONUS_GRADES = ("medium", "medium", "hard", "hard")
_JOBS: list[Job[Any]] = [measure_games, settle_days, count_choices, settle_seasons, give_awards]
_NOTICE = "A demo: its players and games are simulated."


def simulate(days: int, password: str) -> Iterator[date]:
    """Play so many past days and today so far, and yield each day when it is done.

    `VISITOR` gets the password, owns the league, misses no day, and has today's deal still to play.
    """
    now, last = timezone.now(), today()
    first, halfway = last - days * DAY, last - days // 2 * DAY
    # The finished season ranks by accuracy, since good players often tie on cards.
    seasons: dict[date, dict[str, Any]] = {
        first: {"name": "First season", "last_day": halfway - DAY, "measure": "skill"},
        halfway: {"name": "Second season", "last_day": last + 14 * DAY},
    }
    listed = {grade: iter(offered_deals(grade, settings.ACESUP_RULES)) for grade in GRADES}
    SiteText.objects.update_or_create(
        defaults={"announcement": _NOTICE, "announced_from": None, "announced_until": date.max}
    )
    # A site that has run without players has already counted its past days, as empty.
    Deal.objects.update(choices_counted=False)
    with travel(times_for(first).opens_at, tick=False):
        visitor = sign_up(VISITOR, password, viewer=None)
        players = [visitor, *(sign_up(each + _LABEL, None, viewer=None) for each in _OTHERS)]
        league = create_league(visitor, "Simulated League")
        for player in players[1:_LEAGUE_SIZE]:
            join(player, league.invite_code)
    for day in (first + offset * DAY for offset in range(days + 1)):
        deals = _make_deals(day, listed)
        if day in seasons:
            with travel(deals[0].opens_at, tick=False):
                create_season(league, visitor, first_day=day, **seasons[day])
        for player, care in zip(players, _CARE, strict=True):
            if day < last if player is visitor else random.random() > _DAYS_MISSED:
                _play_day(player, care, deals, min(now, deals[0].closes_at))
        with travel(min(now, deals[0].settles_at), tick=False):
            finish_periods()
            for job in _JOBS:
                while job.run_batch(job.due()):
                    pass
        yield day


def _make_deals(day: date, listed: dict[str, Iterator[GradedDeal]]) -> list[Deal]:
    """Return a day's deals in the order of play. Those that are missing are made.

    They are graded practice deals, which also need no luck. Picking a month's would take minutes.
    """
    grades = (GRADE_OF_WEEKDAY[day.weekday()], *_BONUS_GRADES)
    daily, *bonus = (_fields_of(next(listed[grade])) for grade in grades)
    bonus.sort(key=lambda fields: -fields["simulated_scores"][-1])
    make_bonus_deals(make_deal(site_series(), day, lambda *_: daily), lambda *_: bonus)
    return [site_series(number).deals.get(date=day) for number in range(len(grades))]


def _fields_of(graded: GradedDeal) -> Fields:
    deck, rules = deck_of_number(graded.number), RULE_SETS[settings.ACESUP_RULES]
    return {
        "rules": rules.name,
        "seed": seed_of_number(graded.number),
        "deck": write(deck),
        "solution": write(autoplay(Position.opening(deck, rules))),
        "difficulty": graded.difficulty,
        "par": graded.par,
        "simulated_scores": simulated_scores(deck, rules),
    }


def _play_day(player: Player, care: float, deals: Sequence[Deal], until: datetime) -> None:
    """Play the daily deal, and each bonus deal that a win opens, at random times of the day."""
    opens_at = deals[0].opens_at
    for deal, share in zip(deals, sorted(random.random() for _ in deals), strict=True):
        with travel(opens_at + share * (until - opens_at), tick=False):
            if start_daily(player, deal, _moves(deal, care), finish=True).status != Status.WON:
                return


def _moves(deal: Deal, care: float) -> str:
    """Return a game in which each round is the blind player's, or else a lesser player's."""
    position, log = Position.opening(deal.cards, RULE_SETS[deal.rules]), []
    bot: kit.Bot = kit.blind
    while position.status is Status.PLAYING:
        move = bot(kit.Table(position.rules, position.piles, frozenset(position.stock)))
        if move == DEAL:
            if not position.stock:
                break
            lesser = random.choice((kit.sensible, kit.careless))
            bot = kit.blind if random.random() < care else lesser
        position = position.play(move)
        log.append(move)
    return write(log)
