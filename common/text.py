"""Reads and checks the text of users' files and fields."""

import sys
from pathlib import Path

import regex
import webencodings
from django.core.management import CommandError


def decode(data: bytes) -> str:
    """Decode a file as UTF-8, or as its byte order mark says, since Notepad also saves UTF-16."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def read_file_argument(name: str) -> str:
    """Return the text of a command's FILE argument, where `-` is standard input."""
    try:
        return decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error


def one_line(text: str) -> str:
    """Return the text on one line, without control characters or direction overrides."""
    return " ".join(regex.sub(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]", " ", text).split())


def is_visible(text: str) -> bool:
    """Tell whether the text has at least one letter, digit or symbol."""
    return bool(regex.search(r"[\p{L}\p{N}\p{S}]", text))


def is_id(written: str) -> bool:
    """Tell whether a form's field is a number that a database could hold as a primary key."""
    return written.isdecimal() and len(written) < 19
