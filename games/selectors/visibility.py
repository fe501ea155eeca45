"""Who may see which of a game's or a deal's cards, logs and seeds.

Pages, the API, downloads and the admin site all ask here. A deal that has not opened is never
loaded for a viewer: see `games.selectors.deals`.
"""

from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from common.players.models import Player
from common.queries import prepared
from games.engine import Deck, cards_dealt
from games.models import Deal, Game, Kind, Series, SeriesKind
from games.selectors.bonus import day_progress


def may_see_series(series_id: str, viewer: Player | None) -> bool:
    """Whether the viewer may know anything at all of its deals and games."""
    if series_id in Series.ON_BOARDS:
        return True
    if viewer is None or (viewer.is_bot and SeriesKind.of(series_id) is SeriesKind.SEASON):
        return False
    return bool(_place_in_audience(series_id, viewer.pk))


@prepared
def _place_in_audience(series_id: str, player_id: int) -> QuerySet[Any]:
    return Series.players.through.objects.filter(series=series_id, player=player_id)


def visible_series(viewer: Player) -> QuerySet[Series]:
    """The series that `may_see_series` allows the viewer, for use in a query."""
    audience = Series.players.through.objects.filter(player=viewer.pk).values("series")
    sealed = Q() if viewer.is_bot else Q(pk__in=audience)
    return Series.objects.filter(Q(pk__in=Series.ON_BOARDS) | sealed)


def may_see_deal(deal: Deal, viewer: Player | None) -> bool:
    """Whether the viewer may see a deal's opening cards, and begin a game on it.

    Until its day settles, a bonus deal is only for those who won the deal before it.
    """
    if deal.bonus_number and not deal.is_settled:
        return has_earned(viewer, deal.date, deal.bonus_number)
    return may_see_series(deal.series_id, viewer)


def visible_bonus_deals(daily: Deal, viewer: Player | None) -> list[Deal]:
    """The bonus deals of a daily deal's day that `may_see_deal` allows the viewer, in order."""
    earned = day_progress(viewer, daily.date).earned if viewer else 0
    series_ids = Series.BONUS if daily.is_settled else Series.BONUS[:earned]
    return list(Deal.objects.filter(series__in=series_ids, date=daily.date).order_by("series"))


def has_earned(viewer: Player | None, day: date, bonus_number: int) -> bool:
    return viewer is not None and day_progress(viewer, day).earned >= bonus_number


def may_see_solution(deal: Deal, viewer: Player | None) -> bool:
    """Whether the viewer may see a deal's winning line, its seed, and other players' logs."""
    return deal.is_settled and may_see_series(deal.series_id, viewer)


def may_see_deck(deal: Deal, viewer: Player | None) -> bool:
    """Whether the viewer may see all of a deal's cards. Finishing a first try earns that."""
    if may_see_solution(deal, viewer):
        return True
    if deal.is_in_room:
        # Its players sit together, so one who gave up could read the stock out to the others.
        return False
    # Someone who has left the audience must not carry an open day's deck to those who are in it.
    if viewer is None or not (deal.is_settled or may_see_series(deal.series_id, viewer)):
        return False
    return viewer.games.filter(deal=deal, kind=Kind.FIRST, finished_at__isnull=False).exists()


def may_play_on(game: Game) -> bool:
    """Whether a game's player may still turn up its cards. Leaving a deal's audience ends that."""
    deal = game.deal
    return deal is None or deal.is_settled or may_see_series(deal.series_id, game.player)


def may_be_reviewed(game: Game) -> bool:
    """Whether a finished game's review may be seen. In a room, it waits for the other players."""
    return game.deal is None or not game.deal.is_in_room or game.deal.is_settled


def may_see_hindsight(game: Game, viewer: Player | None) -> bool:
    """Whether the viewer may see moves that were found with all of the game's cards known."""
    return game.deal is None or may_see_solution(game.deal, viewer)


def may_watch(game: Game, viewer: Player | None) -> bool:
    """Whether the viewer may see a game's log: their own, or a daily one of a settled day."""
    if viewer is not None and game.player_id == viewer.pk:
        return True
    return bool(game.deal and not game.player.is_hidden and may_see_solution(game.deal, viewer))


def visible_deck(game: Game, viewer: Player | None) -> Deck | None:
    return game.deck if game.deal is None or may_see_deck(game.deal, viewer) else None


def cards_seen(deal: Deal, viewer: Player | None) -> Deck:
    """The cards of a deal that a member of its audience has been shown so far."""
    if may_see_deck(deal, viewer):
        return deal.cards
    games = viewer.games.filter(deal=deal) if viewer else ()
    opening = cards_dealt(deal.cards, ()) if may_see_deal(deal, viewer) else ()
    return max((game.dealt for game in games), key=len, default=opening)
