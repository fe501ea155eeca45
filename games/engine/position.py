from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import PACK, SUIT_NAMES, Card, Deck
from games.engine.errors import IllegalMove
from games.engine.moves import DEAL, PILES, Move
from games.engine.rules import Rules

WINNING_SCORE = 48

Pile = tuple[Card, ...]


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
            raise IllegalMove("The game is already won.")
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
            raise IllegalMove(f"Pile {pile + 1} is empty.")
        return self.piles[pile][-1]

    def _discard(self, pile: int) -> "Position":
        if not self._is_beaten(pile):
            card = self._top(pile)
            if card.is_ace:
                raise IllegalMove(f"{card.label} cannot go: aces stay to the end.")
            suit = SUIT_NAMES[card.suit]
            raise IllegalMove(f"{card.label} cannot go: no higher {suit} is showing.")
        piles = list(self.piles)
        piles[pile] = piles[pile][:-1]
        return Position(self.rules, tuple(piles), self.stock)

    def _move(self, source: int, target: int) -> "Position":
        card = self._top(source)
        if self.piles[target]:
            raise IllegalMove(f"{card.label} cannot move: pile {target + 1} is not empty.")
        if len(self.piles[source]) == 1 and not self.rules.may_move_lone_card:
            raise IllegalMove(f"{card.label} cannot move: it is the only card in its pile.")
        piles = list(self.piles)
        piles[source], piles[target] = piles[source][:-1], (card,)
        return Position(self.rules, tuple(piles), self.stock)

    def _deal(self) -> "Position":
        if not self.stock:
            raise IllegalMove("There is nothing to deal: the stock is empty.")
        if not self.rules.may_deal_over_discard and (discards := self.discards()):
            card = self._top(discards[0].source)
            raise IllegalMove(f"{card.label} must go before a deal under {self.rules.name} rules.")
        piles = tuple([(*self.piles[pile], self.stock[pile]) for pile in PILES])
        return Position(self.rules, piles, self.stock[4:])
