"""Finds the players whose wins on the site's own deals are hard to explain by honest play."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from math import floor, log10
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from acesup_site.staff.scouting.odds import RECKLESS_SKILL, Evidence, FirstTry, weigh
from common.players.models import Player
from games.engine import WINNING_SCORE
from games.models import Game, Kind
from games.selectors.deals import opened_deals
from leaderboards.models import League

DAYS_WEIGHED = 45
# Fewer wins cannot reach the odds that flag a player.
_LEAST_WINS = 3
_MOST_WEIGHED = 500


class Suspect(NamedTuple):
    player: Player
    evidence: Evidence
    # The games that the evidence rests on, newest first, each with how it was weighed.
    games: list[tuple[Game, FirstTry]]

    @property
    def rounded_odds(self) -> int:
        """The odds to one digit, and at most a million: more would be false precision."""
        odds = min(self.evidence.odds, 1e6)
        unit = 10 ** floor(log10(odds))
        return int(odds // unit * unit)


def suspects(league: League | None = None) -> list[Suspect]:
    """Return the flagged players of a league or of the whole site, the highest odds first.

    Only settled days are weighed, so that every game in the evidence can be watched.
    """
    games = _weighable_games()
    if league:
        games = games.filter(
            player__in=league.memberships.values("player"), player__is_hidden=False
        )
    against_the_odds = Q(deal__needs_no_luck=False) | Q(skill__lte=RECKLESS_SKILL)
    wins = games.filter(against_the_odds, cleared=WINNING_SCORE, player__username__isnull=False)
    winners = wins.values("player").annotate(wins=Count("pk")).filter(wins__gte=_LEAST_WINS)
    ids = [each["player"] for each in winners.order_by("-wins", "player")[:_MOST_WEIGHED]]
    flagged = [each for each in signs_of(ids).values() if each.evidence.is_flagged]
    return sorted(flagged, key=lambda suspect: -suspect.evidence.odds)


def signs_of(player_ids: Collection[int]) -> dict[int, Suspect]:
    """Weigh these players' recent games, however little they show. The result is by player's id."""
    by_player = defaultdict(list)
    recent = _weighable_games().filter(player__in=player_ids).select_related("deal", "player")
    for game in recent.order_by("-deal__date").defer("moves", "deal__deck", "deal__solution"):
        by_player[game.player].append(game)
    by_id = {}
    for player, played in by_player.items():
        tries = [_first_try(game) for game in played]
        evidence = weigh(tries)
        weighed = list(zip(played, tries, strict=True))[: evidence.games]
        by_id[player.pk] = Suspect(player, evidence, weighed)
    return by_id


def _weighable_games() -> QuerySet[Game]:
    now = timezone.now()
    deals = opened_deals().filter(
        settles_at__range=(now - timedelta(days=DAYS_WEIGHED), now), simulated_scores__isnull=False
    )
    return Game.objects.filter(
        deal__in=deals.values("pk"), kind=Kind.FIRST, finished_at__isnull=False, voided=False
    ).exclude(deal__needs_no_luck=True, skill=None)


def _first_try(game: Game) -> FirstTry:
    assert game.deal
    won = game.cleared == WINNING_SCORE
    return FirstTry(game.deal.win_rate, won, game.deal.needs_no_luck, game.skill or 0)
