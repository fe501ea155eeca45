from collections.abc import Iterable
from uuid import UUID

from django.db import connection
from django.db.models import Case, F, QuerySet, When
from django.utils import timezone

from acesup_site.common.players import Player
from games.models import Deal, Game, Kind
from games.selectors.deals import opened_deals


def find_game(game_id: UUID) -> Game | None:
    """Whoever's it is, and without its deadline applied. Views use `load_game`."""
    return Game.objects.select_related("deal", "player").filter(pk=game_id).first()


def find_own_game(game_id: UUID, player: Player) -> Game | None:
    """In plain SQL: every save comes here, and building the join took a third of its time."""
    key = Game._meta.pk.get_db_prep_value(game_id, connection)
    own = "SELECT * FROM games_game WHERE id = %s AND player_id = %s"
    for game in Game.objects.raw(own, [key, player.pk]):
        game.player = player
        if game.deal_id:
            [game.deal] = Deal.objects.raw("SELECT * FROM games_deal WHERE id = %s", [game.deal_id])
        return game
    return None


def reloaded(game: Game) -> Game:
    """As it is stored now, even if it has passed from a guest to their account."""
    return Game.objects.select_related("deal", "player").get(pk=game.pk)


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
    games = _games_on(player, deal).filter(number=number, rules=rules)
    if wanted and (game := games.filter(pk=wanted).first()):
        return game
    if deal and deal.is_open:
        # Such a game is a guest's, kept unranked at sign-in.
        games = games.exclude(kind=Kind.PRACTICE)
    return games.order_by(F("finished_at").desc(nulls_first=True), "-started_at").first()


def unfinished_game(player: Player, deal: Deal) -> Game | None:
    return _games_on(player, deal).filter(finished_at=None).first()


def finished_first_try(player: Player, deal: Deal) -> Game | None:
    return _games_on(player, deal).filter(kind=Kind.FIRST, finished_at__isnull=False).first()


def games_on_deal(player: Player, deal: Deal) -> list[Game]:
    """The first try, and then the latest few others."""
    games = _games_on(player, deal).order_by(
        Case(When(kind=Kind.FIRST, then=0), default=1), F("started_at").desc()
    )
    return list(games[:20])


def games_awaiting_deadline(player: Player) -> QuerySet[Game]:
    """The player's unfinished games that count, on the site's deals that have closed."""
    closed = opened_deals().filter(settled_at=None, closes_at__lte=timezone.now())
    unfinished = Game.objects.filter(deal__in=closed.values("pk"), player=player, finished_at=None)
    return unfinished.exclude(kind=Kind.PRACTICE).select_related("deal")


def headline_games(player: Player, deals: Iterable[Deal]) -> dict[int | None, Game]:
    """For each deal played, the first try, or else the best practice game."""
    games = player.games.filter(deal__in=deals).exclude(kind=Kind.RETRY)
    by_merit = sorted(games, key=lambda game: (game.counts, game.is_over, game.cleared))
    return {game.deal_id: game for game in by_merit}


def _games_on(player: Player, deal: Deal | None) -> QuerySet[Game]:
    # In no order: asked for the latest, SQLite would walk all of the player's games.
    return player.games.select_related("deal").filter(deal=deal)
