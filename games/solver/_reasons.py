"""Why one table is better than another: a fact that can be checked by looking at the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from games.engine import Card, Position
from games.solver._advice import Advice, beaten_cards


@dataclass(frozen=True)
class Reason:
    """docs/solver.md says what each code claims."""

    code: str
    card: Card | None = None
    count: int = 0
    unseen: int = 0


def reason(own: Position, better: Position, advised: Advice) -> Reason:
    return next(_true_reasons(own, better, advised), Reason("plays_out_better"))


def _true_reasons(own: Position, better: Position, advised: Advice) -> Iterator[Reason]:
    """The most telling first."""
    if advised.action == "play_on" and own.stock:
        yield Reason("cards_to_come", count=len(own.stock))
    if (more := better.cleared - own.cleared) > 0:
        under = {upper: lower for pile in own.piles for lower, upper in pairwise(pile)}
        if advised.action == "move" and advised.card in under:
            yield Reason("uncovers_and_clears", under[advised.card], more)
        yield Reason("clears_more", count=more)
    for card in sorted(beaten_cards(better), reverse=True):
        if card not in _depths(own) and (lower := _unseen_lower(own, card)):
            yield Reason("keeps_high_card", card, unseen=lower)
    yield from _unblocking(own, better)
    if (more := better.piles.count(()) - own.piles.count(())) > 0:
        yield Reason("more_gaps", count=more)
    yield from _uncovering(own, better)


def _unblocking(own: Position, better: Position) -> Iterator[Reason]:
    """A card comes off a pile that is at least as hard to beat as any that the player moved."""
    instead = [_unseen_higher(own, card) for card in _blocking_only_in(better, own)]
    for card in sorted(_blocking_only_in(own, better), key=lambda card: _unseen_higher(own, card)):
        higher = _unseen_higher(own, card)
        if higher <= min(instead, default=higher):
            yield Reason("unblocks", card, _depths(own)[card], higher)


def _uncovering(own: Position, better: Position) -> Iterator[Reason]:
    """A card comes to the top that has more to do with the stock than any the player uncovered."""
    for code, unseen in (
        ("uncovers_high_card", _unseen_lower),
        ("uncovers_low_card", _unseen_higher),
    ):
        to_beat = max((unseen(own, card) for card in _showing_only_in(own, better)), default=0)
        for card in _showing_only_in(better, own):
            if unseen(own, card) > to_beat:
                yield Reason(code, card, unseen=unseen(own, card))


def _blocking_only_in(position: Position, other: Position) -> list[Card]:
    """The cards that lie on others in `position`, and at the bottom of a pile in `other`."""
    return [
        card for card, depth in _depths(position).items() if depth and _depths(other).get(card) == 0
    ]


def _showing_only_in(position: Position, other: Position) -> list[Card]:
    """The top cards of `position` that are covered in `other`."""
    covered = {card for pile in other.piles for card in pile[:-1]}
    return [pile[-1] for pile in position.piles if pile and pile[-1] in covered]


def _depths(position: Position) -> dict[Card, int]:
    """How many cards lie under each."""
    return {card: depth for pile in position.piles for depth, card in enumerate(pile)}


def _unseen_higher(position: Position, card: Card) -> int:
    return sum(other.suit == card.suit and other.rank > card.rank for other in position.stock)


def _unseen_lower(position: Position, card: Card) -> int:
    return sum(other.suit == card.suit and other.rank < card.rank for other in position.stock)
