from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import PACK, Card, Deck
from games.engine.errors import IllegalMove, gettext_noop
from games.engine.moves import DEAL, PILES, Move
from games.engine.rules import Rules

WINNING_SCORE = 48

Pile = tuple[Card, ...]

# Translators: A card "goes" when it is discarded. The card is a label, such as "A♠".
_ACE_STAYS = gettext_noop("%(card)s cannot go: aces stay to the end.")
_UNBEATEN = {
    "C": gettext_noop("%(card)s cannot go: no higher club is showing."),
    "D": gettext_noop("%(card)s cannot go: no higher diamond is showing."),
    "H": gettext_noop("%(card)s cannot go: no higher heart is showing."),
    "S": gettext_noop("%(card)s cannot go: no higher spade is showing."),
}


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    NO_MOVES = "no_moves"
    # No position has this status: it belongs to a game that was stopped early.
    ENDED = "ended"


class Position(NamedTuple):
    """Four piles, bottom card first, and the stock in the order of dealing."""

    rules: Rules
    piles: tuple[Pile, ...]
    stock: tuple[Card, ...]

    @classmethod
    def opening(cls, deck: Deck, rules: Rules) -> "Position":
        return cls(rules, tuple((card,) for card in deck[:4]), deck[4:])

    @property
    def cleared(self) -> int:
        return len(PACK) - len(self.stock) - sum(map(len, self.piles))

    @property
    def status(self) -> Status:
        if self.stock:
            return Status.PLAYING
        if self.cleared == WINNING_SCORE:
            return Status.WON
        if all(self.piles) and not self.discards():
            return Status.NO_MOVES
        return Status.PLAYING

    def discards(self) -> list[Move]:
        return [Move.discard(pile) for pile in PILES if self._is_beaten(pile)]

    def legal_moves(self) -> list[Move]:
        """Return the discards, then the moves to a gap, then the deal."""
        if self.status is not Status.PLAYING:
            return []
        discards = self.discards()
        least = 1 if self.rules.may_move_lone_card else 2
        to_gaps = [
            Move.to_gap(source, target)
            for source in PILES
            for target in PILES
            if len(self.piles[source]) >= least and not self.piles[target]
        ]
        may_deal = self.stock and (self.rules.may_deal_over_discard or not discards)
        return discards + to_gaps + ([DEAL] if may_deal else [])

    def play(self, move: Move) -> "Position":
        """Return the position after `move`, or raise `IllegalMove` with the reason."""
        if not self.stock and self.cleared == WINNING_SCORE:
            raise IllegalMove.worded(gettext_noop("The game is already won."))
        if move.kind == "x":
            return self._discard(move.source)
        if move.kind == "m":
            return self._move(move.source, move.target)
        return self._deal()

    def _is_beaten(self, pile: int) -> bool:
        if not self.piles[pile]:
            return False
        rank, suit = self.piles[pile][-1]
        for other in self.piles:
            if other and other[-1].suit == suit and other[-1].rank > rank:
                return True
        return False

    def _top(self, pile: int) -> Card:
        if not self.piles[pile]:
            message = gettext_noop("Pile %(pile)s is empty.")
            raise IllegalMove.worded(message, pile=pile + 1)
        return self.piles[pile][-1]

    def _discard(self, pile: int) -> "Position":
        if not self._is_beaten(pile):
            card = self._top(pile)
            raise IllegalMove.worded(_ACE_STAYS if card.is_ace else _UNBEATEN[card.suit], card=card)
        piles = list(self.piles)
        piles[pile] = piles[pile][:-1]
        return Position(self.rules, tuple(piles), self.stock)

    def _move(self, source: int, target: int) -> "Position":
        card = self._top(source)
        if self.piles[target]:
            message = gettext_noop("%(card)s cannot move: pile %(pile)s is not empty.")
            raise IllegalMove.worded(message, card=card, pile=target + 1)
        if len(self.piles[source]) == 1 and not self.rules.may_move_lone_card:
            message = gettext_noop("%(card)s cannot move: it is the only card in its pile.")
            raise IllegalMove.worded(message, card=card)
        piles = list(self.piles)
        piles[source], piles[target] = piles[source][:-1], (card,)
        return Position(self.rules, tuple(piles), self.stock)

    def _deal(self) -> "Position":
        if not self.stock:
            raise IllegalMove.worded(gettext_noop("There is nothing to draw: the stock is empty."))
        if not self.rules.may_deal_over_discard and (discards := self.discards()):
            card = self._top(discards[0].source)
            message = gettext_noop("%(card)s must go before a draw under %(rules)s rules.")
            raise IllegalMove.worded(message, card=card, rules=self.rules.name)
        piles = tuple([(*self.piles[pile], self.stock[pile]) for pile in PILES])
        return Position(self.rules, piles, self.stock[4:])
