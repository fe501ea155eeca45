"""Saving a log. No card is shown before the deal that turned it up is stored."""

from django.db import connection, transaction
from django.utils.translation import gettext as _

from acesup_site.common.players import lock_players
from games.engine.notation import Written
from games.models import Game
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.games import reloaded
from games.services.judging import advance, check_header, check_repeat, read_moves
from games.services.settling import end_if_overdue


def save_log(
    game: Game,
    moves: Written,
    *,
    finish: bool = False,
    base: Written | None = None,
    keep_open: bool = False,
) -> Game:
    """Store `moves` as the whole log so far. Raises `Refusal`.

    With a `base`, only if that is still the stored log. With `keep_open`, running out of moves
    does not end the game.
    """
    game = end_if_overdue(game)
    check_header(moves, game.deal, game.number)
    log = read_moves(moves, game)
    base_log = None if base is None else read_moves(base, game)
    while not game.is_over:
        if base_log is not None and game.log not in (base_log, log):
            detail = _("The stored log is no longer the one that this save builds on.")
            raise Refusal("log_conflict", detail, game)
        stored = game.moves
        illegal = advance(game, log, finish=finish, keep_open=keep_open)
        if (game.moves == stored and not game.is_over) or _replace(game, stored):
            if illegal:
                raise Refusal.of_log(illegal, game)
            return game
        # Another request got there first: judge the log again, against what that one stored.
        game = reloaded(game)
    check_repeat(game, log)
    return game


def _replace(game: Game, stored: str) -> bool:
    if not (game.is_over and game.counts and game.deal):
        return _update_if_unchanged(game, stored)
    with transaction.atomic():
        players = lock_players([game.player_id])
        if replaced := _update_if_unchanged(game, stored):
            scorekeeper().results_changed(players, game.deal.date)
        return replaced


def _update_if_unchanged(game: Game, stored: str) -> bool:
    # The player too: signing in moves a guest's games, and then another's boards must change.
    # Written out, because building it with the ORM took a fifth of the whole request.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_game"
            " SET moves = %s, status = %s, cleared = %s, refused_log = %s, finished_at = %s"
            " WHERE id = %s AND player_id = %s AND moves = %s AND finished_at IS NULL",
            [
                game.moves,
                game.status,
                game.cleared,
                game.refused_log,
                connection.ops.adapt_datetimefield_value(game.finished_at),
                Game._meta.pk.get_db_prep_value(game.pk, connection),
                game.player_id,
                stored,
            ],
        )
        return bool(cursor.rowcount)
