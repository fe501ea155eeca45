"""Judging and saving a log. No card is shown before the deal that turned it up is stored."""

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.players.selectors import lock_players
from games.engine import (
    PILES,
    RULE_SETS,
    Deck,
    EngineError,
    IllegalMove,
    Log,
    Replay,
    Status,
    UnreadableDeck,
    deck_of_number,
    read_deck,
    replay,
    through_last_deal,
    write,
)
from games.engine.notation import Written
from games.logfile import read_header, read_logfile
from games.models import Deal, Game
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.games import reloaded
from games.selectors.visibility import may_play_on


def save_log(
    game: Game,
    moves: Written,
    *,
    finish: bool = False,
    base: Written | None = None,
    revision: int | None = None,
    keep_open: bool = False,
) -> Game:
    """Store `moves` as the whole log of a game that a loader returned. Raises `Refusal`.

    `base` and `revision` name the stored log that this one builds on, and the save is refused if
    that has changed. With `keep_open`, running out of moves does not end the game.
    """
    check_header(moves, game.deal, game.number)
    log = read_moves(moves, game)
    base_log = None if base is None else read_moves(base, game)
    if not (game.is_over or may_play_on(game)):
        raise Refusal("forbidden", _("This deal is no longer yours to play."), game)
    while not game.is_over:
        is_stale = base_log not in (None, game.log) or revision not in (None, game.revision)
        if is_stale and game.log != log:
            detail = _("The stored moves are no longer the ones that this save builds on.")
            raise Refusal("log_conflict", detail, game)
        stored = game.moves
        illegal = advance(game, log, finish=finish, keep_open=keep_open)
        if (game.moves == stored and not game.is_over) or _replace(game):
            if illegal:
                raise Refusal.of_log(illegal, game)
            return game
        # Another request got there first: judge the log again, against what that one stored.
        game = reloaded(game)
    _check_repeat(game, log)
    return game


def read_moves(written: Written, game: Game | None = None) -> Log:
    try:
        return read_logfile(written)
    except EngineError as error:
        raise Refusal.of_log(error, game) from error


def replay_or_refuse(deck: Deck, moves: Log, rules: str, game: Game | None = None) -> Replay:
    try:
        return replay(deck, moves, RULE_SETS[rules])
    except IllegalMove as illegal:
        raise Refusal.of_log(illegal, game) from illegal


def check_header(written: Written, deal: Deal | None, number: int | None) -> None:
    """Refuse a log whose header names another deal, before it can use up a try on this one."""
    header = read_header(written)
    named, target = header.date or header.number, str(deal or number)
    if named and named != target:
        detail = _("These moves are for deal %(named).40r, not %(target)s.")
        raise ValidationError({"moves": detail % {"named": named, "target": target}})
    if header.bonus and header.bonus_number != (deal.bonus_number if deal else 0):
        detail = _("These moves are for bonus deal %(named).40r, which this deal is not.")
        raise ValidationError({"moves": detail % {"named": header.bonus}})
    if header.series and header.series != (deal.series_id if deal else None):
        detail = _("These moves are for season %(named).40r, which this deal is not part of.")
        raise ValidationError({"moves": detail % {"named": header.season}})
    if header.room and not (deal and deal.is_in_room):
        raise ValidationError({"moves": _("These moves are for a room’s deal, which this is not.")})
    try:
        deck = read_deck(header.deck)
    except UnreadableDeck:
        return
    # Only the opening is compared: any more would be a way to test guesses at the stock.
    if deck[: len(PILES)] != (deal.cards if deal else deck_of_number(number or 0))[: len(PILES)]:
        detail = _("This deck is not that of deal %(target)s: is it from another site?")
        raise ValidationError({"moves": detail % {"target": target}})


def continues(game: Game, moves: Log) -> bool:
    """Whether `moves` repeats the stored log through its last deal, which undo cannot reach."""
    fixed = through_last_deal(game.log)
    return moves[: len(fixed)] == fixed


def advance(game: Game, moves: Log, *, finish: bool, keep_open: bool = False) -> IllegalMove | None:
    """Play `moves` on an unfinished game, in memory, as far as they are legal.

    An illegal move is returned and not raised. Its message names cards, so the caller must store
    the deals that turned them up before the player reads it.
    """
    fixed = through_last_deal(game.log)
    if not continues(game, moves):
        detail = _("The moves must repeat the stored ones up to move %(move)d, the last draw.")
        raise Refusal("log_conflict", detail % {"move": len(fixed)}, game)
    rules = RULE_SETS[game.rules]
    try:
        _apply(game, replay(game.deck, moves, rules), finish=finish, keep_open=keep_open)
    except IllegalMove as illegal:
        dealt = through_last_deal(moves[: (illegal.move_number or 1) - 1])
        if len(dealt) > len(fixed):
            _apply(game, replay(game.deck, dealt, rules), finish=False, keep_open=keep_open)
            game.refused_log = write(moves) if game.is_over else ""
        return illegal
    return None


def _check_repeat(game: Game, moves: Log) -> None:
    """Refuse any log but the one that finished the game, which gets the answer it got then."""
    stored = game.log
    spreads_aces = game.status == Status.WON and all(m.kind == "m" for m in moves[len(stored) :])
    if moves == stored or (spreads_aces and moves[: len(stored)] == stored):
        return
    if game.refused_log and write(moves) == game.refused_log:
        replay_or_refuse(game.deck, moves, game.rules, game)
    raise Refusal("game_over", _("The game is over, so its moves cannot change."), game)


def _apply(game: Game, replayed: Replay, *, finish: bool, keep_open: bool) -> None:
    position = game.position = replayed.position
    stops_early = finish and position.status is Status.PLAYING
    game.moves = write(replayed.moves)
    game.cleared = position.cleared
    game.status = (Status.ENDED if stops_early else position.status).value
    if finish or game.status == Status.WON or (game.status == Status.NO_MOVES and not keep_open):
        game.finished_at = timezone.now()


def _replace(game: Game) -> bool:
    """Store a game's new log and its result. Returns False if another request was first."""
    if not (game.is_over and game.counts and game.deal):
        return _update_if_unchanged(game)
    with transaction.atomic():
        players = lock_players([game.player_id])
        if replaced := _update_if_unchanged(game):
            scorekeeper().results_changed(players, [game.deal])
        return replaced


def _update_if_unchanged(game: Game) -> bool:
    # The player is part of the condition because signing in moves a guest's games, and then it is
    # another player's boards that must change. The ORM took a fifth of a save to build this SQL.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_game"
            " SET revision = revision + 1,"
            " moves = %s, status = %s, cleared = %s, refused_log = %s, finished_at = %s"
            " WHERE id = %s AND player_id = %s AND revision = %s AND finished_at IS NULL",
            [
                game.moves,
                game.status,
                game.cleared,
                game.refused_log,
                connection.ops.adapt_datetimefield_value(game.finished_at),
                Game._meta.pk.get_db_prep_value(game.pk, connection),
                game.player_id,
                game.revision,
            ],
        )
        game.revision += cursor.rowcount
        return bool(cursor.rowcount)
