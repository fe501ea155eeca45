"""Who may see which card, log or seed. Pages, the API, downloads and the admin site all ask here.

A deal that has not opened is never loaded for a viewer: see `opened_deals`.
"""

from acesup_site.common.players import Player
from games.engine import Deck, cards_dealt
from games.models import Deal, Game, Kind, Series


def may_see_series(series_id: str, viewer: Player | None) -> bool:
    """Whether the viewer may know anything at all of its deals and games."""
    if series_id == Series.SITE:
        return True
    audience = Series.players.through.objects.filter(series=series_id)
    return viewer is not None and not viewer.is_bot and audience.filter(player=viewer.pk).exists()


def may_see_solution(deal: Deal, viewer: Player | None) -> bool:
    """The winning line, and all that would give it away: the seed, hindsight, others' logs."""
    return deal.is_settled and may_see_series(deal.series_id, viewer)


def may_see_deck(deal: Deal, viewer: Player | None) -> bool:
    if may_see_solution(deal, viewer):
        return True
    first_tries = Game.objects.filter(deal=deal, kind=Kind.FIRST, finished_at__isnull=False)
    return viewer is not None and first_tries.filter(player=viewer).exists()


def may_see_hindsight(game: Game, viewer: Player | None) -> bool:
    """Moves found with all cards known. An operator sees a game's log on the same terms."""
    return game.deal is None or may_see_solution(game.deal, viewer)


def may_watch(game: Game, viewer: Player | None) -> bool:
    if viewer is not None and game.player_id == viewer.pk:
        return True
    return bool(game.deal and not game.player.is_hidden and may_see_solution(game.deal, viewer))


def visible_deck(game: Game, viewer: Player | None) -> Deck | None:
    return game.deck if game.deal is None or may_see_deck(game.deal, viewer) else None


def cards_seen(deal: Deal, viewer: Player | None) -> Deck:
    """As much of a deck as one of its audience may know."""
    if may_see_deck(deal, viewer):
        return deal.cards
    games = viewer.games.filter(deal=deal) if viewer else ()
    return max((game.dealt for game in games), key=len, default=cards_dealt(deal.cards, ()))
