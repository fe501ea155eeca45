"""Users' files as text."""

import sys
from pathlib import Path

import webencodings
from django.core.management import CommandError


def decode(data: bytes) -> str:
    """UTF-8, or what a byte order mark says: Notepad and spreadsheets also save UTF-16."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def read_file_argument(name: str) -> str:
    """The text of a command's FILE argument, where `-` is standard input."""
    try:
        return decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
