from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games import days
from games.engine import Deck
from games.models import Deal, Game, Kind
from games.selectors.deals import may_see_deck


def own_game(game_id: UUID, player: Player) -> Game:
    game = next(iter(Game.objects.select_related("deal").filter(pk=game_id)), None)
    if game is None or game.player_id != player.pk:
        raise NotFound(_("You have no game with this id."))
    game.player = player
    return game


def reloaded(game: Game) -> Game:
    """As it is stored now, even if it has passed from a guest to their account."""
    return Game.objects.select_related("deal", "player").get(pk=game.pk)


def visible_game(game_id: UUID, viewer: Player | None) -> Game:
    game = Game.objects.select_related("deal", "player").filter(pk=game_id).first()
    if game is None or not (game.player == viewer or _is_public(game)):
        detail = _(
            "There is no game that you can see here. Another player's daily game opens when its "
            "day settles, 30 minutes after the next deal."
        )
        raise NotFound(detail, sign_in=True)
    return game


def _is_public(game: Game) -> bool:
    return game.deal is not None and game.deal.is_settled and not game.player.is_hidden


def visible_deck(game: Game, viewer: Player | None) -> Deck | None:
    return game.deck if game.deal is None or may_see_deck(game.deal, viewer) else None


def games_of(player: Player) -> QuerySet[Game]:
    return player.games.select_related("deal").order_by("-started_at")


def current_game(
    player: Player | None,
    rules: str,
    deal: Deal | None = None,
    number: int | None = None,
    wanted: UUID | None = None,
) -> Game | None:
    """The game to put on the table for a deal: the one `wanted`, an unfinished one, the latest."""
    if player is None:
        return None
    games = games_of(player).filter(deal=deal, number=number, rules=rules)
    if wanted and (game := games.filter(pk=wanted).first()):
        return game
    if deal and deal.is_open:
        # Such a game is a guest's, kept unranked at sign-in.
        games = games.exclude(kind=Kind.PRACTICE)
    return games.order_by(F("finished_at").desc(nulls_first=True), "-started_at").first()


def unfinished_game(player: Player, deal: Deal) -> Game | None:
    return games_of(player).filter(deal=deal, finished_at=None).first()


def finished_first_try(player: Player, deal: Deal) -> Game | None:
    return games_of(player).filter(deal=deal, kind=Kind.FIRST, finished_at__isnull=False).first()


def game_in_grace(player: Player | None) -> Game | None:
    """A game of yesterday that counts, while it can still be finished."""
    day = days.first_unsettled_day()
    if player is None or day == days.today():
        return None
    unfinished = games_of(player).filter(deal__date=day, finished_at=None)
    return unfinished.exclude(kind=Kind.PRACTICE).first()


def cards_seen(deal: Deal, viewer: Player | None) -> Deck:
    """As much of a deck as the viewer may know."""
    if may_see_deck(deal, viewer):
        return deal.cards
    games = games_of(viewer).filter(deal=deal) if viewer else ()
    return max((game.dealt for game in games), key=len, default=deal.cards[:4])


def headline_games(player: Player, deals: Iterable[Deal]) -> dict[int | None, Game]:
    """For each deal played, the first try, or else the best practice game."""
    games = player.games.filter(deal__in=deals).exclude(kind=Kind.RETRY)
    by_merit = sorted(games, key=lambda game: (game.counts, game.is_over, game.cleared))
    return {game.deal_id: game for game in by_merit}
