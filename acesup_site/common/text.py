"""Users' files and fields as text."""

import sys
from pathlib import Path

import regex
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


def one_line(text: str) -> str:
    """Without the control characters and direction overrides that would garble what is near it."""
    return " ".join(regex.sub(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]", " ", text).split())


def is_visible(text: str) -> bool:
    return bool(regex.search(r"[\p{L}\p{N}\p{S}]", text))


def is_id(written: str) -> bool:
    """Whether a form's field can be a row's number."""
    return written.isdecimal() and len(written) < 19
