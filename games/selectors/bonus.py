"""How far a player has got through a day: its daily deal, and then one bonus deal for each win."""

from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from common.players.models import Player
from common.queries import prepared
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind, Series
from games.solver import BONUS_DEALS


class DayProgress(NamedTuple):
    """A player's first tries of one day, in order, through the first that opens no further deal."""

    games: list[Game]

    @property
    def scores(self) -> list[int]:
        """The cards cleared in each of the games that is on the boards."""
        return [game.cleared for game in self.games if game.is_over and not game.voided]

    @property
    def score(self) -> int:
        return sum(self.scores)

    @property
    def earned(self) -> int:
        """The number of the last bonus deal that the player has opened, or 0."""
        return min(self.scores.count(WINNING_SCORE), BONUS_DEALS)

    @property
    def next_number(self) -> int | None:
        """The number of the bonus deal whose ranked game can be begun or continued now."""
        if not self.earned or not (deal := (last := self.games[-1]).deal):
            return None
        if deal.bonus_number < self.earned:
            return self.earned if deal.is_open else None
        return None if last.is_over or last.voided or deal.is_settled else self.earned

    @property
    def next_url(self) -> str | None:
        number, deal = self.next_number, self.games[0].deal if self.games else None
        return reverse("bonus-deal", args=[deal.date, number]) if deal and number else None


def day_progress(player: Player, day: date) -> DayProgress:
    """Read a player's progress through a day of the site's deals, in one query."""
    by_series = {game.deal.series_id: game for game in _first_tries(player.pk, day) if game.deal}
    games = []
    for series_id in Series.ON_BOARDS:
        if not (game := by_series.get(series_id)):
            break
        game.player = player
        games.append(game)
        if game.voided or not game.is_over or game.cleared < WINNING_SCORE:
            break
    return DayProgress(games)


@prepared
def _first_tries(player_id: int, day: date) -> QuerySet[Game]:
    deals = Deal.objects.filter(series__in=Series.ON_BOARDS, date=day).values("pk")
    games = Game.objects.filter(player=player_id, deal__in=deals, kind=Kind.FIRST)
    return games.select_related("deal")
