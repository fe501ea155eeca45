from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from games.accuracy import is_flawless
from games.engine import WINNING_SCORE
from games.models import Game, Kind
from games.selectors.deals import opened_deals, today
from games.selectors.games import games_awaiting_deadline
from leaderboards.scorecards import DailyValues, Outcome, Scorecard, percent
from leaderboards.selectors.results import scorecard_of


@dataclass(frozen=True)
class Profile:
    username: str | None
    played: int
    wins: int
    average: float | None
    streak: int
    best_streak: int
    # Daily deals won on consecutive days.
    run_of_wins: int
    best_run_of_wins: int
    skill: float | None
    accuracy: float | None
    card: Scorecard


def visible_player(username: str, viewer: Player | None) -> Player:
    player = Player.objects.named(username)
    if player is None or (player.is_hidden and player != viewer):
        raise NotFound(_("There is no player of this name."))
    return player


def profile_of(player: Player, open_day: date | None = None) -> Profile:
    """A player's record of first tries.

    A caller that knows today's date passes it as `open_day`.
    """
    card, earliest_playable = scorecard_of(player), open_day or today()
    for game in games_awaiting_deadline(player):
        assert game.deal
        if game.kind != Kind.FIRST or game.voided:
            continue
        if game.deal.is_settled:
            # It counts from its deadline on, whether or not a worker has ended it yet.
            card = card.with_outcome(game.deal.date, Outcome.of(game.cleared, None))
        else:
            earliest_playable = game.deal.date
    cleared = card.cleared
    won = cleared.days_with(WINNING_SCORE)
    wins = cleared.best(won) if won else DailyValues()
    streaks, runs = cleared.streaks(earliest_playable), wins.streaks(earliest_playable)
    return Profile(
        username=player.username,
        played=cleared.days,
        wins=won,
        average=round(cleared.total / cleared.days, 1) if cleared.days else None,
        streak=streaks.current,
        best_streak=streaks.best,
        # A streak outlives a loss today, but a run of wins does not.
        run_of_wins=runs.current if won and wins.last_day == cleared.last_day else 0,
        best_run_of_wins=runs.best,
        skill=card.mean_skill,
        accuracy=percent(card.accuracy.mean),
        card=card,
    )


def recent_first_tries(player: Player, card: Scorecard, count: int) -> list[Game]:
    """A player's latest finished first tries, oldest first."""
    # Found by their days, so that the query does not walk through any amount of practice.
    days = [day for day, _ in card.cleared.items()][-count:]
    games = player.games.filter(deal__in=opened_deals().filter(date__in=days), kind=Kind.FIRST)
    return list(games.select_related("deal").order_by("deal__date"))


def flawless_games(player: Player) -> int:
    """How many of a player's first tries on the site's deals were flawless."""
    games = player.games.filter(deal__in=opened_deals(), kind=Kind.FIRST, voided=False)
    # A game that gave away a quarter of a card is not flawless, so its choices need not be read.
    near_perfect = games.filter(cleared=WINNING_SCORE, skill__gt=-0.25)
    return sum(is_flawless(*row) for row in near_perfect.values_list("choices", "skill"))
