"""A game as a text file: a log, under comments that say what it was played on."""

import re
from typing import NamedTuple

from games.engine import DEAL, Log, Status, UnreadableMove, read_log, rounds_of, write
from games.engine.notation import Written

# Spreadsheets wrap a line in quotes and pad it with separators.
_PADDING = r"""[\s,;"“”„]*"""
_FIELD = rf"#{_PADDING}(date|bonus|season|room|number|rules|status|deck)\s*:"
# A further # begins a comment, except in a value such as #425.
_HEADER = re.compile(rf"^{_PADDING}{_FIELD}(\s*#\d+|[^#]*)", re.IGNORECASE)
_JOINED_LINES = re.compile(rf"\w[^\w#\r\n]*{_FIELD}", re.IGNORECASE)


class Header(NamedTuple):
    """What a file's comments say, unchecked. A missing line is empty."""

    date: str = ""
    bonus: str = ""
    season: str = ""
    room: str = ""
    number: str = ""
    rules: str = ""
    status: str = ""
    deck: str = ""

    @property
    def ended_early(self) -> bool:
        """Whether the player stopped with play left, which the moves alone cannot show."""
        return self.status == Status.ENDED

    @property
    def bonus_number(self) -> int | None:
        """The number on the `bonus` line: 0 with no such line, and None if it is unclear."""
        match = re.fullmatch(r"#?(\d{0,3})", self.bonus)
        return int(match[1] or 0) if match else None

    @property
    def series(self) -> str:
        """The id of the series that the `season` line names, which may write it with hyphens."""
        return self.season.replace("-", "")


def write_logfile(header: Header, moves: Log) -> str:
    comments = [f"# {name}: {value}" for name, value in header._asdict().items() if value]
    opening, *later = rounds_of(moves)
    lines = [write(opening), *(write((DEAL, *played)) for played in later)]
    return "\n".join(["# Aces Up Daily", *comments, *filter(None, lines), ""])


def read_header(written: Written) -> Header:
    lines = written.splitlines() if isinstance(written, str) else []
    matches = filter(None, map(_HEADER.match, lines))
    return Header(**{match[1].lower(): match[2].strip(' \t,;"“”„').lower() for match in matches})


def read_logfile(written: Written) -> Log:
    """Like `read_log`, but a file that has lost its line breaks is not taken for an empty log."""
    moves = read_log(written)
    if not moves and isinstance(written, str) and _JOINED_LINES.search(written):
        reason = "The line breaks are missing, so the first # turns every move into a comment."
        raise UnreadableMove(reason, 1)
    return moves
