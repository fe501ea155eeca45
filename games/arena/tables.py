"""Deals a run's tables, plays a round at all of them, and stores them with a letter a card."""

from collections.abc import Iterable, Sequence
from random import SystemRandom
from string import ascii_letters

from games.engine import (
    DEAL,
    PACK,
    PILES,
    Card,
    Deck,
    EngineError,
    IllegalMove,
    Log,
    Position,
    RefusedMove,
    Rules,
    read_log,
    write,
)
from games.engine.moves import TOKEN_OF_MOVE
from games.engine.notation import Written
from games.engine.replay import replay_from
from games.kit.scoring import MOST_MOVES_A_ROUND

_LETTER = dict(zip(PACK, ascii_letters, strict=True))
_CARD = dict(zip(ascii_letters, PACK, strict=True))
_MOVE = {token: move for move, token in TOKEN_OF_MOVE.items()}


class RefusedTable(Exception):
    """The engine refused one table's moves. `table` counts from 0, as the API's arrays do."""

    def __init__(self, table: int, error: EngineError) -> None:
        self.table = table
        self.code = error.code if isinstance(error, RefusedMove) else "too_large"
        self.move_number = error.move_number if isinstance(error, RefusedMove) else None
        move = f", move {self.move_number}" if self.move_number else ""
        super().__init__(f"Table {table}{move}: {error}")


def shuffled_decks(count: int) -> list[Deck]:
    """Shuffle with the system's randomness, so that there is no seed for a bot to work out."""
    random = SystemRandom()
    return [tuple(random.sample(PACK, len(PACK))) for _ in range(count)]


def read_round(written: Sequence[Written]) -> list[Log]:
    logs = []
    for table, each in enumerate(written):
        try:
            logs.append(read_log(each))
        except EngineError as error:
            raise RefusedTable(table, error) from error
    return logs


def play_round(positions: Sequence[Position], logs: Sequence[Log]) -> list[Position]:
    """Return each table after its moves and the next deal, if there is one."""
    after = []
    for table, (position, moves) in enumerate(zip(positions, logs, strict=True)):
        try:
            after.append(_play(position, moves))
        except IllegalMove as error:
            raise RefusedTable(table, error) from error
    return after


def _play(position: Position, moves: Log) -> Position:
    if DEAL in moves:
        raise IllegalMove("Leave out d: the site deals after each round.", moves.index(DEAL) + 1)
    if len(moves) > MOST_MOVES_A_ROUND:
        reason = f"A round holds at most {MOST_MOVES_A_ROUND} moves."
        raise IllegalMove(reason, MOST_MOVES_A_ROUND + 1)
    return replay_from(position, (*moves, DEAL) if position.stock else moves).position


def pack_decks(decks: Iterable[Deck]) -> str:
    return "\n".join(map(_letters, decks))


def unpack_decks(decks: str, part: slice = slice(None)) -> list[Deck]:
    return [_cards(line) for line in decks.split("\n")[part]]


def pack_piles(positions: Iterable[Position]) -> str:
    return "\n".join("/".join(map(_letters, position.piles)) for position in positions)


def unpack_positions(decks: str, piles: str, round_number: int, rules: Rules) -> list[Position]:
    dealt = len(PILES) * (round_number + 1)
    return [
        Position(rules, tuple(map(_cards, table.split("/"))), _cards(deck[dealt:]))
        for deck, table in zip(decks.split("\n"), piles.split("\n"), strict=True)
    ]


def positions_at(decks: str, moves: str, round_number: int, rules: Rules) -> list[Position]:
    """Return each table as it stood at the start of an earlier round.

    The engine judged these moves when they were stored. Judging them again would cost a dozen
    rounds' work, so they are applied to the stored letters without any check.
    """
    lines = zip(decks.split("\n"), moves.split("\n"), strict=True)
    piles = "\n".join(_piles_at(deck, line, round_number) for deck, line in lines)
    return unpack_positions(decks, piles, round_number, rules)


def _piles_at(deck: str, moves: str, round_number: int) -> str:
    piles, stock = [[card] for card in deck[: len(PILES)]], iter(deck[len(PILES) :])
    for played in moves.split(" d ")[:round_number]:
        for token in played.split():
            kind, source, target = _MOVE[token]
            card = piles[source].pop()
            if kind == "m":
                piles[target].append(card)
        for pile in piles:
            pile.append(next(stock))
    return "/".join(map("".join, piles))


def with_round(moves: str, logs: Sequence[Log], *, deals: bool) -> str:
    """Return the stored `moves` with a new round added to each table's line."""
    ending = " d " if deals else ""
    lines = zip(moves.split("\n"), logs, strict=True)
    return "\n".join(line + write(log) + ending for line, log in lines)


def stored_round(moves: str, round_number: int) -> list[str]:
    return [line.split(" d ")[round_number] for line in moves.split("\n")]


def unpack_logs(moves: str, part: slice = slice(None)) -> list[Log]:
    return [read_log(line.split()) for line in moves.split("\n")[part]]


def _letters(cards: Iterable[Card]) -> str:
    return "".join([_LETTER[card] for card in cards])


def _cards(letters: str) -> Deck:
    return tuple([_CARD[letter] for letter in letters])
