"""A game as a text file: a log, under comments that say what it was played on."""

import re
from typing import NamedTuple

from games.engine import DEAL, Deck, Log, rounds_of, write

# Spreadsheets wrap a line in quotes and pad it with separators.
_HEADER = re.compile(r'^[\s,;"]*#[\s,;"]*(date|number|rules|deck)\s*:([^#]*)', re.IGNORECASE)


class Header(NamedTuple):
    """What a file's comments say, unchecked. A missing line is empty."""

    date: str = ""
    number: str = ""
    rules: str = ""
    deck: str = ""


def write_logfile(header: Header, moves: Log) -> str:
    comments = [f"# {name}: {value}" for name, value in header._asdict().items() if value]
    opening, *later = rounds_of(moves)
    lines = [write(opening), *(write((DEAL, *played)) for played in later)]
    return "\n".join(["# Aces Up Daily", *comments, *filter(None, lines), ""])


def header_for(rules: str, deck: Deck | None, date: object, number: int | None) -> Header:
    numbered = "" if number is None else str(number)
    return Header(str(date or ""), numbered, rules, write(deck or ()))


def read_header(text: str) -> Header:
    matches = filter(None, map(_HEADER.match, text.splitlines()))
    return Header(**{found[1].lower(): found[2].strip(' \t,;"').lower() for found in matches})
