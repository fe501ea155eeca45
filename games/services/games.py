"""Loading games, and starting them: on a daily deal, a numbered one, or another game's round."""

import secrets
from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from common.players.selectors import lock_players
from games.engine import DEAL, before_round, tokens
from games.engine.notation import Written
from games.models import Deal, Game, Kind, Series
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.deals import SITE_SERIES
from games.selectors.games import (
    find_game,
    find_own_game,
    finished_first_try,
    games_awaiting_deadline,
    has_played,
    unfinished_game,
)
from games.selectors.visibility import may_see_deal, may_watch
from games.services.deadlines import end_if_overdue, stop_games
from games.services.logs import advance, check_header, read_moves

_RANDOM_NUMBERS = 999_999


def load_game(game_id: UUID, viewer: Player | None) -> Game:
    """Load a game that the viewer may watch. Like every loader here, it ends an overdue game."""
    game = find_game(game_id)
    if game is None or not may_watch(game, viewer):
        detail = _(
            "There is no game that you can see here. Another player's daily game opens 30 minutes "
            "after the next deal."
        )
        raise NotFound(detail, sign_in=True)
    return end_if_overdue(game)


def load_own_game(game_id: UUID, player: Player) -> Game:
    game = find_own_game(game_id, player)
    if game is None:
        raise NotFound(_("You have no game with this id."))
    return end_if_overdue(game)


def load_games(games: Iterable[Game | None]) -> list[Game]:
    """Apply the deadline to games that a selector found for their own player."""
    return [end_if_overdue(game) for game in games if game]


def load_unfinished_game(player: Player, deal: Deal) -> Game | None:
    games = load_games([unfinished_game(player, deal)])
    return next((game for game in games if not game.is_over), None)


def game_in_grace(player: Player, series: Series = SITE_SERIES) -> Game | None:
    """The player's game on a deal that has just closed, while there is still time to finish it."""
    series_ids = Series.ON_BOARDS if series.pk == Series.SITE else [series.pk]
    games = load_games(games_awaiting_deadline(player, series_ids))
    return next((game for game in games if not game.is_over), None)


def random_number() -> int:
    return 1 + secrets.randbelow(_RANDOM_NUMBERS)


def start_daily(
    player: Player,
    deal: Deal,
    moves: Written = "",
    *,
    finish: bool = False,
    id: UUID | None = None,
) -> Game:
    """Start a game on a daily deal, with a log or none. Raises `Refusal`.

    A log that is refused before its first deal starts no game. Starting again with the same `id`
    returns the game that the first call started.
    """
    game = Game(player=player, deal=deal, rules=deal.rules)
    return _start(game, id, moves, finish=finish)


def start_numbered(
    player: Player,
    number: int,
    rules: str,
    moves: Written = "",
    *,
    finish: bool = False,
    id: UUID | None = None,
) -> Game:
    game = Game(player=player, number=number, rules=rules)
    return _start(game, id, moves, finish=finish)


def branch(player: Player, source: Game, round: int, id: UUID | None = None) -> Game:
    """Start a practice game from where a round of `source` began."""
    if source.deal and source.deal.is_in_room:
        raise Refusal("forbidden", _("A room’s deal is played only once."))
    if not source.may_be_played_on:
        raise Refusal("forbidden", _("You can play on from a round once its day is over."))
    if round > (last := source.log.count(DEAL)):
        raise ValidationError({"round": _("This game has rounds 0 to %(last)d.") % {"last": last}})
    game = Game(player=player, deal=source.deal, number=source.number, rules=source.rules)
    # Skill is judged only from where this player took over.
    game.first_round = round
    return _start(game, id, tokens(before_round(source.log, round)), finish=False, replaces=True)


def next_kind(player: Player | None, deal: Deal) -> Kind:
    """The kind of game that the player would start on a deal now."""
    if not deal.is_open:
        return Kind.PRACTICE
    return Kind.RETRY if player and has_played(player, deal) else Kind.FIRST


def _start(
    game: Game, id: UUID | None, written: Written, *, finish: bool, replaces: bool = False
) -> Game:
    """Store a new game.

    With `replaces`, an unfinished practice game on the same daily deal is ended.
    """
    game.id = id or game.id
    if (deal := game.deal) and not may_see_deal(deal, game.player):
        raise NotFound(_("This deal is no longer yours to play."))
    check_header(written, deal, game.number)
    moves = read_moves(written)
    if deal and deal.is_settled:
        # This ends a game that missed its deadline, which would otherwise be in the way.
        load_unfinished_game(game.player, deal)
    with transaction.atomic():
        if not (players := lock_players([game.player_id])):
            raise NotFound(_("Your account no longer exists."))
        if id and (started := _already_started(game)):
            return started
        if deal and (unfinished := unfinished_game(game.player, deal)):
            if unfinished.counts or not replaces:
                detail = _("You have an unfinished game on this deal: play on, or finish it.")
                raise Refusal("game_in_progress", detail, unfinished)
            stop_games(Game.objects.filter(pk=unfinished.pk), timezone.now())
        game.kind = next_kind(game.player, deal) if deal else Kind.PRACTICE
        if deal and game.kind == Kind.RETRY and not deal.is_daily:
            detail = _("This deal has one try. You can practise on it once the day closes.")
            raise Refusal("game_over", detail, finished_first_try(game.player, deal))
        illegal = advance(game, moves, finish=finish)
        if illegal and not game.moves:
            raise Refusal.of_log(illegal)
        game.save(force_insert=True)
        if deal and game.is_over and game.counts:
            scorekeeper().results_changed(players, [deal])
    if illegal:
        raise Refusal.of_log(illegal, game)
    return game


def _already_started(game: Game) -> Game | None:
    stored = find_game(game.pk)
    if stored and (stored.player_id, stored.deal_id) != (game.player_id, game.deal_id):
        raise ValidationError({"id": "This id is another game's: make a new one."})
    return stored
