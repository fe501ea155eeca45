"""A run's tables: dealing them, playing a round on all, and storing them compactly."""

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
    Status,
    read_log,
    write,
)
from games.engine.notation import Written
from games.kit.scoring import MOST_MOVES_A_ROUND

_LETTER = dict(zip(PACK, ascii_letters, strict=True))
_CARD = dict(zip(ascii_letters, PACK, strict=True))


class RefusedTable(Exception):
    """`table` counts from 0, as the API's arrays do."""

    def __init__(self, table: int, error: EngineError) -> None:
        self.table = table
        self.code = error.code if isinstance(error, RefusedMove) else "too_large"
        self.move_number = error.move_number if isinstance(error, RefusedMove) else None
        move = f", move {self.move_number}" if self.move_number else ""
        super().__init__(f"Table {table}{move}: {error}")


def shuffled_decks(count: int) -> list[Deck]:
    """From the system's own randomness: no seed exists, so no card tells of another."""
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
    """Each table after its moves and the next deal, if there is one."""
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
    for number, move in enumerate((*moves, DEAL) if position.stock else moves, start=1):
        # As in any log, spreading the aces after a win is let pass.
        if move.kind == "m" and position.status is Status.WON:
            continue
        try:
            position = position.play(move)
        except IllegalMove as error:
            raise IllegalMove(str(error), number) from None
    return position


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


def with_round(moves: str, logs: Sequence[Log], *, deals: bool) -> str:
    """Each table's line of `moves`, with its new round."""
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
