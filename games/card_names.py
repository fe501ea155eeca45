"""Cards as the reader's language writes and says them. Notation, such as "QH", never changes."""

from django.utils.translation import pgettext, pgettext_lazy

from games.engine.cards import PACK, SUIT_SIGNS, Card

_RANK_LETTERS = {
    # Translators: The letter or two printed in the corner of a jack, such as B in German.
    "J": pgettext_lazy("rank letter", "J"),
    # Translators: The letter printed in the corner of a queen, such as D in German.
    "Q": pgettext_lazy("rank letter", "Q"),
    # Translators: The letter printed in the corner of a king.
    "K": pgettext_lazy("rank letter", "K"),
    # Translators: The letter printed in the corner of an ace.
    "A": pgettext_lazy("rank letter", "A"),
}
_RANK_NAMES = {
    "J": pgettext_lazy("rank name", "jack"),
    "Q": pgettext_lazy("rank name", "queen"),
    "K": pgettext_lazy("rank name", "king"),
    "A": pgettext_lazy("rank name", "ace"),
}
_SUIT_NAMES = {
    # Translators: A suit as it stands in a card's name, such as "queen of spades".
    "S": pgettext_lazy("suit name", "spades"),
    "H": pgettext_lazy("suit name", "hearts"),
    "D": pgettext_lazy("suit name", "diamonds"),
    "C": pgettext_lazy("suit name", "clubs"),
}
# Stored reviews name cards by their English labels, so a card is also found by that.
_CARDS: dict[Card | str, Card] = {
    key: card for card in PACK for key in (card, str(card), card.label)
}


def rank_letter(rank: str) -> str:
    """Return what a rank shows in a card's corner: "10" for "T", and in German "D" for "Q"."""
    return str(_RANK_LETTERS.get(rank, rank.replace("T", "10")))


def card_label(card: Card | str) -> str:
    """Return a card's short label, such as "Q♥". `card` is a `Card`, "QH" or "Q♥"."""
    rank, suit = _rank_and_suit(card)
    return rank_letter(rank) + SUIT_SIGNS[suit]


def card_name(card: Card | str) -> str:
    """Return a card's spoken name, such as "queen of hearts". It takes what `card_label` takes."""
    rank, suit = _rank_and_suit(card)
    names = {"rank": _RANK_NAMES.get(rank) or rank_letter(rank), "suit": _SUIT_NAMES[suit]}
    # Translators: A card's name for screen readers. It has no article, so it fits every gender.
    return pgettext("card name", "%(rank)s of %(suit)s") % names


def _rank_and_suit(card: Card | str) -> tuple[str, str]:
    token = str(_CARDS[card])
    return token[0], token[1]
