"""Finds why one table is better than another, as a fact that a player can check on the two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations

from games.engine import DEAL, PILES, Card, Position
from games.solver._advice import Advice
from games.solver._rounds import aligned, best_last_round

# A card is hard to beat if at most this many unseen cards outrank it in its suit.
_HARD_TO_BEAT = 2


@dataclass(frozen=True)
class Reason:
    """A cause and its particulars. docs/reviews.md says what each code claims."""

    code: str
    card: Card | None = None
    count: int = 0
    unseen: int = 0
    other: Card | None = None


def reason(own: Position, better: Position, advised: Advice) -> Reason:
    """Return the most telling true reason why the table `better` beats the table `own`."""
    return next(_true_reasons(own, better, advised), Reason("plays_out_better"))


def _true_reasons(own: Position, better: Position, advised: Advice) -> Iterator[Reason]:
    if advised.action == "play_on" and own.stock:
        yield Reason("cards_to_come", count=len(own.stock))
    if (more := better.cleared - own.cleared) > 0:
        under = {upper: lower for pile in own.piles for lower, upper in pairwise(pile)}
        if advised.action == "move" and advised.card in under:
            yield Reason("uncovers_and_clears", under[advised.card], more)
        yield Reason("clears_more", count=more)
    if advised.action == "hold":
        yield from _keeping(own, better)
    yield from _closing_a_pile(own, better)
    yield from _unblocking(own, better)
    yield from _keeping(own, better)
    yield from _spending_a_gap(own, better)
    yield from _uncovering(own, better)


def _keeping(own: Position, better: Position) -> Iterator[Reason]:
    """Name the card, kept only on the better table, that clears most after the last deal.

    Every order of the last four cards is played out on both tables. Where the better table ends
    ahead, each discard that a kept card allowed is counted.
    """
    kept = _depths(better).keys() - _depths(own).keys()
    if not kept or len(own.stock) != len(PILES):
        return
    own = aligned(own, better)
    uses: Counter[tuple[Card, Card]] = Counter()
    for order in permutations(sorted(own.stock)):
        position = better._replace(stock=order).play(DEAL)
        score, moves = best_last_round(position)
        if score <= best_last_round(own._replace(stock=order).play(DEAL))[0]:
            continue
        for move in moves:
            tops = {pile[-1] for pile in position.piles if pile}
            card = position.piles[move.source][-1]
            if move.kind == "x" and card not in kept:
                uses.update((top, card) for top in sorted(tops & kept) if _beats(top, card))
            position = position.play(move)
    for (high, low), _ in uses.most_common(1):
        if low in own.stock:
            yield Reason("keeps_high_card", high, unseen=_unseen_lower(own, high), other=low)
        else:
            yield Reason("keeps_card_for_buried", high, other=low)


def _closing_a_pile(own: Position, better: Position) -> Iterator[Reason]:
    """Name an ace that the player put at the bottom of a pile, which then can never be empty."""
    own_aces, better_aces = (
        {pile[0] for pile in position.piles if pile and pile[0].is_ace}
        for position in (own, better)
    )
    if own.stock and len(own_aces) > len(better_aces):
        yield Reason("ace_closes_pile", max(own_aces - better_aces), len(PILES) - len(own_aces))


def _spending_a_gap(own: Position, better: Position) -> Iterator[Reason]:
    """Name a card that is hard to beat, with which the player filled a gap better kept."""
    if (more := better.piles.count(()) - own.piles.count(())) > 0:
        for card in _blocking_only_in(better, own):
            if (higher := _unseen_higher(own, card)) <= _HARD_TO_BEAT:
                yield Reason("spends_gap", card, more, higher)
        yield Reason("more_gaps", count=more)


def _unblocking(own: Position, better: Position) -> Iterator[Reason]:
    """Name a card that the better play moves, if it is as hard to beat as any the player moved."""
    instead = [_unseen_higher(own, card) for card in _blocking_only_in(better, own)]
    for card in sorted(_blocking_only_in(own, better), key=lambda card: _unseen_higher(own, card)):
        higher = _unseen_higher(own, card)
        if higher <= min(instead, default=higher):
            yield Reason("unblocks", card, _depths(own)[card], higher)


def _uncovering(own: Position, better: Position) -> Iterator[Reason]:
    """Name a card that the better play uncovers, if more unseen cards can pair with it."""
    for code, unseen in (
        ("uncovers_high_card", _unseen_lower),
        ("uncovers_low_card", _unseen_higher),
    ):
        to_beat = max((unseen(own, card) for card in _showing_only_in(own, better)), default=0)
        for card in _showing_only_in(better, own):
            if unseen(own, card) > to_beat:
                yield Reason(code, card, unseen=unseen(own, card))


def _blocking_only_in(position: Position, other: Position) -> list[Card]:
    """Return the cards that lie on others in `position`, and at the bottom of a pile in `other`."""
    return [
        card for card, depth in _depths(position).items() if depth and _depths(other).get(card) == 0
    ]


def _showing_only_in(position: Position, other: Position) -> list[Card]:
    """Return the top cards of `position` that are covered in `other`."""
    covered = {card for pile in other.piles for card in pile[:-1]}
    return [pile[-1] for pile in position.piles if pile and pile[-1] in covered]


def _depths(position: Position) -> dict[Card, int]:
    """Map each card on the table to the number of cards under it."""
    return {card: depth for pile in position.piles for depth, card in enumerate(pile)}


def _beats(card: Card, other: Card) -> bool:
    return card.suit == other.suit and card.rank > other.rank


def _unseen_higher(position: Position, card: Card) -> int:
    return sum(_beats(other, card) for other in position.stock)


def _unseen_lower(position: Position, card: Card) -> int:
    return sum(_beats(card, other) for other in position.stock)
