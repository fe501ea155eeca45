"""Loads a user's bot and asks it for moves. Each fault of the bot becomes a `KitError`."""

import sys
import traceback
from functools import cache, reduce
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from games.engine import (
    DEAL,
    LAST_ROUND,
    PILES,
    Deck,
    IllegalMove,
    Log,
    Move,
    Position,
    Rules,
    write,
)
from games.engine.moves import TOKEN_OF_MOVE
from games.kit._players import BUILT_IN
from games.kit._table import Bot, Table, position_of, table_of
from games.kit.scoring import MOST_MOVES_A_ROUND

_MOVES = tuple(TOKEN_OF_MOVE)


class KitError(Exception):
    """A fault that ends a command. Its message is shown to the user as it is."""


@cache
def load_bot(name: str) -> Bot:
    """Return the bot that `name` stands for: a built-in one, `FILE.py` or `FILE.py:FUNCTION`."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    path, function = _split(name)
    bot: Bot | None = getattr(_import(path), function, None)
    if not callable(bot):
        raise KitError(f"{path} has no function `{function}`. Name another as {path}:FUNCTION.")
    return bot


def version_of(name: str) -> str:
    """Return a label that changes with the bot's code, so that different bots are not pooled."""
    if name in BUILT_IN:
        return name
    path, function = _split(name)
    files = [path, *_modules_beside(path)]
    lines = (line for file in files for line in file.read_bytes().splitlines())
    digest = sha256(function.encode() + b"\n".join(lines)).hexdigest()
    return f"{path.stem[:30]}-{digest[:7]}"


def _modules_beside(path: Path) -> list[Path]:
    """Return the files of the modules that have been imported from a bot's folder."""
    folder, files = path.resolve().parent, []
    for name, module in sorted(sys.modules.items()):
        package, file = name.partition(".")[0], Path(getattr(module, "__file__", None) or "")
        # The bot may lie in a checkout, beside the kit itself.
        is_beside = file == folder / f"{package}.py" or file.is_relative_to(folder / package)
        if is_beside and package != "games":
            files.append(file)
    return files


def _split(name: str) -> tuple[Path, str]:
    file, _, function = name.rpartition(":")
    path, function = (Path(file), function) if file.endswith(".py") else (Path(name), "bot")
    if path.suffix != ".py":
        raise KitError(f"{path} is neither a .py file nor one of {', '.join(BUILT_IN)}.")
    if not path.is_file():
        raise KitError(f"There is no file {path.absolute()}.")
    return path, function


class _CommonFinder:
    """Finds a bot's own module `common`, which the site's package of that name would hide."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folder]) if name == "common" else None


@cache
def _import(path: Path) -> ModuleType:
    # The module gets a made-up name, so that a bot in `random.py` does not replace Python's own.
    name = f"bot_{sha256(bytes(path)).hexdigest()[:8]}"
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(folder := str(path.resolve().parent))
    sys.meta_path.insert(0, _CommonFinder(folder))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit):
        raise KitError(f"{path} could not be loaded.\n{traceback.format_exc().rstrip()}") from None
    return module


def play_round(bot: Bot, table: Table, where: str) -> Log:
    """Return the bot's moves up to its deal. `where` names the game in the message of a fault.

    With no stock left, a deal ends the game where it stands.
    """
    moves: list[Move] = []
    while table.legal_moves():
        try:
            move = _ask(bot, table)
            if move == DEAL:
                if table.unseen:
                    position_of(table).play(DEAL)
                break
            if len(moves) == MOST_MOVES_A_ROUND:
                raise KitError(
                    f"made {len(moves)} moves in one round, the last {write(moves[-4:])}."
                )
            table = table.play(move)
        except (KitError, IllegalMove) as error:
            fault = f"played {move}: {error}" if isinstance(error, IllegalMove) else str(error)
            legal = write(table.legal_moves())
            position = f"{table}\nlegal moves: {legal}"
            number = LAST_ROUND - len(table.unseen) // len(PILES)
            raise KitError(f"{where}, round {number}: the bot {fault}\n\n{position}") from None
        moves.append(move)
    return tuple(moves)


def play_game(bot: Bot, deck: Deck, rules: Rules, where: str) -> Log:
    position, log = Position.opening(deck, rules), list[Move]()
    while True:
        moves = play_round(bot, table_of(position), where)
        if not position.stock:
            return (*log, *moves)
        log += [*moves, DEAL]
        position = reduce(Position.play, (*moves, DEAL), position)


def _ask(bot: Bot, table: Table) -> Move:
    try:
        move = bot(table)
    except (Exception, SystemExit):
        raise KitError(f"raised an error.\n{traceback.format_exc().rstrip()}") from None
    if not isinstance(move, Move) or move not in _MOVES:
        raise KitError(
            f"returned {move!r:.80}, which is not a move. Return one of table.legal_moves(), in"
            " which piles count from 0."
        )
    # Return the engine's equal move, since a pile given as 1.0 equals 1 but cannot be an index.
    return _MOVES[_MOVES.index(move)]
