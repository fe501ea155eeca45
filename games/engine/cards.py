from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE = 14


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace) and a suit letter.

    >>> str(Card(10, "H")), Card(10, "H").label
    ('TH', '10♥')
    """

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit

    @property
    def label(self) -> str:
        """The card as a player reads it."""
        return RANKS[self.rank - 2].replace("T", "10") + SUIT_SIGNS[self.suit]

    @property
    def is_ace(self) -> bool:
        return self.rank == ACE


Deck = tuple[Card, ...]

PACK: Deck = tuple(Card(rank, suit) for suit in SUITS for rank in range(2, ACE + 1))
CARD_OF_TOKEN = {str(card): card for card in PACK}
