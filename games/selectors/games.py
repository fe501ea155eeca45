from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from common.players.models import Player
from common.queries import prepared
from games.models import Deal, Game, Kind, Series


def find_game(game_id: UUID) -> Game | None:
    """Any player's game, without its deadline applied. Views use `services.games.load_game`."""
    return Game.objects.select_related("deal", "player").filter(pk=game_id).first()


def find_own_game(game_id: UUID, player: Player) -> Game | None:
    """One of the player's own games, without its deadline applied."""
    for game in _own_game(game_id, player.pk):
        game.player = player
        return game
    return None


@prepared
def _own_game(game_id: UUID, player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id, player=player_id).select_related("deal")


def reloaded(game: Game) -> Game:
    """The game as it is stored now, even if it has passed from a guest to their account."""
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
    if wanted:
        games = _games_on(player, deal).filter(number=number, rules=rules, pk=wanted)
        if game := games.first():
            return game
    # Practice on an open deal is a guest's game that was kept, unranked, at sign-in.
    only_counting = bool(deal and deal.is_open)
    deal_id = deal.pk if deal else None
    current = _current(player.pk, deal_id, number, rules, only_counting=only_counting)
    return _first_of(current, player, deal)


@prepared
def _current(
    player_id: int, deal_id: int | None, number: int | None, rules: str, *, only_counting: bool
) -> QuerySet[Game]:
    games = Game.objects.filter(player=player_id, deal=deal_id, number=number, rules=rules)
    games = games.exclude(kind=Kind.PRACTICE) if only_counting else games
    return games.order_by(F("finished_at").desc(nulls_first=True), "-started_at")[:1]


def unfinished_game(player: Player, deal: Deal) -> Game | None:
    return _first_of(_unfinished(player.pk, deal.pk), player, deal)


@prepared
def _unfinished(player_id: int, deal_id: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id, deal=deal_id, finished_at=None)


def first_try(player: Player, deal: Deal) -> Game | None:
    return _first_of(_first_try(player.pk, deal.pk), player, deal)


@prepared
def _first_try(player_id: int, deal_id: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id, deal=deal_id, kind=Kind.FIRST)


def finished_first_try(player: Player, deal: Deal) -> Game | None:
    game = first_try(player, deal)
    return game if game and game.is_over else None


def has_played(player: Player, deal: Deal | None = None) -> bool:
    """Whether the player has begun a game on this deal or, with no deal, any game at all."""
    return bool(_any_game(player.pk, deal.pk if deal else None))


@prepared
def _any_game(player_id: int, deal_id: int | None) -> QuerySet[Game, tuple[int]]:
    games = Game.objects.filter(player=player_id)
    return (games if deal_id is None else games.filter(deal=deal_id)).values_list("player")[:1]


def games_on_deal(player: Player, deal: Deal) -> list[Game]:
    """A player's games on a deal: the first try, and then the latest few others."""
    games = _games_on(player, deal).order_by(
        Case(When(kind=Kind.FIRST, then=0), default=1), F("started_at").desc()
    )
    return list(games[:20])


def games_awaiting_deadline(
    player: Player, series_ids: Iterable[str] = (Series.SITE,)
) -> list[Game]:
    """The player's unfinished games that count, on the closed deals of these series."""
    return _awaiting_deadline(player.pk, list(series_ids), timezone.now())


@prepared
def _awaiting_deadline(player_id: int, series_ids: list[str], now: datetime) -> QuerySet[Game]:
    closed = Deal.objects.filter(series__pk__in=series_ids, settled_at=None, closes_at__lte=now)
    unfinished = Game.objects.filter(
        deal__in=closed.values("pk"), player=player_id, finished_at=None
    )
    return unfinished.exclude(kind=Kind.PRACTICE).select_related("deal")


def headline_games(player: Player, deals: Iterable[Deal]) -> dict[int | None, Game]:
    """For each deal played, the first try, or else the best practice game.

    A practice game stands for a day only if the player played it from the opening, and made a move.
    """
    is_whole_practice = Q(kind=Kind.PRACTICE, first_round=0) & ~Q(moves="")
    games = player.games.filter(Q(kind=Kind.FIRST) | is_whole_practice, deal__in=deals)
    by_merit = sorted(games, key=lambda game: (game.counts, game.is_over, game.cleared))
    return {game.deal_id: game for game in by_merit}


def _games_on(player: Player, deal: Deal | None) -> QuerySet[Game]:
    # Not ordered here: with an order by start, SQLite would walk all of the player's games.
    return player.games.select_related("deal").filter(deal=deal)


def _first_of(games: list[Game], player: Player, deal: Deal | None) -> Game | None:
    """The first of some games, given the player and the deal that the caller already holds."""
    for game in games:
        game.player, game.deal = player, deal
        return game
    return None
