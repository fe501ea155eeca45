"""Reads logs and decks as people write them, and writes them in one standard form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter

from games.engine.cards import CARD_OF_TOKEN, PACK, Card, Deck
from games.engine.errors import LogTooLong, UnreadableDeck, UnreadableMove, gettext_noop
from games.engine.moves import TOKEN_OF_MOVE, Log, Move

MAX_MOVES = 1000

Written = str | Sequence[object]

_MOVES = {token: move for move, token in TOKEN_OF_MOVE.items()}
_CARD_TOKENS = frozenset(CARD_OF_TOKEN)
# Phone keyboards follow a suit sign with a variation selector.
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
# Quotes and brackets separate too, so spreadsheet cells and a pasted JSON array both read.
_TOKEN = re.compile(r"""[^\s,;"'“”„‘’‚«»\[\]\ufeff]+""")


def read_log(written: Written) -> Log:
    """Read a log from text or from a list of tokens.

    >>> write(read_log("X2, d; M13  # a comment"))
    'x2 d m13'
    """
    words = _split(written)
    if len(words) > MAX_MOVES:
        message = gettext_noop("A game holds at most %(most)s moves; this one has %(count)s.")
        raise LogTooLong.worded(message, most=MAX_MOVES, count=len(words))
    return tuple([_read_move(word, number) for number, word in enumerate(words, start=1)])


def read_deck(written: Written) -> Deck:
    """Read all 52 cards, in the order of dealing, from text or from a list of tokens."""
    if isinstance(written, str):
        # A file may hold a million decks, so the standard form gets a quick path.
        words = written.split()
        if len(words) == len(PACK) and set(words) == _CARD_TOKENS:
            cards: Deck = itemgetter(*words)(CARD_OF_TOKEN)
            return cards
    deck = tuple(map(_read_card, _split(written)))
    if len(deck) != len(PACK):
        message = gettext_noop("A deck has 52 cards; this one has %(count)s.")
        raise UnreadableDeck.worded(message, count=str(len(deck)))
    if missing := set(PACK) - set(deck):
        [(repeated, _)] = Counter(deck).most_common(1)
        message = gettext_noop("The deck repeats %(repeated)s and lacks %(missing)s.")
        raise UnreadableDeck.worded(message, repeated=repeated, missing=min(missing))
    return deck


def tokens(items: Iterable[Card | Move]) -> list[str]:
    return list(map(str, items))


def write(items: Iterable[Card | Move]) -> str:
    return " ".join(map(str, items))


def _split(written: Written) -> Sequence[object]:
    if not isinstance(written, str):
        return written
    lines = (line.partition("#")[0] for line in written.splitlines())
    return [word for line in lines for word in _TOKEN.findall(line)]


def _read_move(word: object, number: int) -> Move:
    if isinstance(word, str) and (move := _MOVES.get(word.strip().lower())):
        return move
    message = gettext_noop(
        # Translators: d, x1, x4 and m13 are notation, which is the same in every language.
        "%(word)s is not a move: write d, x1 to x4, or m13 and the like "
        "(a title or note needs # in front)."
    )
    error = UnreadableMove.worded(message, word=_quote(word))
    error.move_number = number
    raise error


def _read_card(word: object) -> Card:
    if isinstance(word, str):
        token = word.strip().upper().translate(_SUIT_LETTERS).replace("10", "T")
        if card := CARD_OF_TOKEN.get(token):
            return card
    message = gettext_noop(
        # Translators: AS and 10H are notation, which is the same in every language.
        "%(word)s is not a card: write a rank and a suit, such as AS or 10H "
        "(a title or note needs # in front)."
    )
    raise UnreadableDeck.worded(message, word=_quote(word))


def _quote(word: object) -> str:
    # repr escapes control characters and lone surrogates, which no response could carry.
    return repr(word[:20]) if isinstance(word, str) else "A value that is not text"
