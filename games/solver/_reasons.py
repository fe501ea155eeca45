"""Finds why one table is better than another, as a fact that a player can check on the two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise, permutations

from games.engine import DEAL, PILES, Card, Position
from games.solver._advice import depths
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


# A reason, after the card to give advice about: the one whose handling the reason explains.
Finding = tuple[Card, Reason]


def reason(own: Position, better: Position, actions: dict[Card, str]) -> Finding:
    """Return the most telling true reason why the table `better` beats the table `own`.

    `actions` holds the `differences` of the two plays, and the reason is about one of them.
    """
    first = next(iter(actions))
    finders = [_closing_a_pile, _unblocking, _holding, _spending_a_gap, _uncovering]
    if actions[first] == "hold":
        finders.sort(key=lambda finder: finder is not _holding)
    findings = chain(_clearing(own, better, actions), *(finder(own, better) for finder in finders))
    return next(findings, (first, Reason("plays_out_better")))


def _clearing(own: Position, better: Position, actions: dict[Card, str]) -> Iterator[Finding]:
    """Name the first move that the player left out, if the better play clears more."""
    if (more := better.cleared - own.cleared) > 0:
        card = next(card for card in actions if card in depths(own))
        if actions[card] == "move":
            under = {upper: lower for pile in own.piles for lower, upper in pairwise(pile)}
            yield card, Reason("uncovers_and_clears", under[card], more)
        yield card, Reason("clears_more", count=more)


def _holding(own: Position, better: Position) -> Iterator[Finding]:
    """Name the card, held only on the better table, that clears most after the last deal.

    Every order of the last four cards is played out on both tables. Where the better table ends
    ahead, each discard that a held card allowed is counted.
    """
    held = depths(better).keys() - depths(own).keys()
    if not held or len(own.stock) != len(PILES):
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
            if move.kind == "x" and card not in held:
                uses.update((top, card) for top in sorted(tops & held) if _beats(top, card))
            position = position.play(move)
    for (high, low), _ in uses.most_common(1):
        if low in own.stock:
            unseen = _unseen_lower(own, high)
            yield high, Reason("keeps_high_card", high, unseen=unseen, other=low)
        else:
            yield high, Reason("keeps_card_for_buried", high, other=low)


def _closing_a_pile(own: Position, better: Position) -> Iterator[Finding]:
    """Name an ace that the player put at the bottom of a pile, which then can never be empty."""
    own_aces, better_aces = (
        {pile[0] for pile in position.piles if pile and pile[0].is_ace}
        for position in (own, better)
    )
    if own.stock and len(own_aces) > len(better_aces):
        ace = max(own_aces - better_aces)
        yield ace, Reason("ace_closes_pile", ace, len(PILES) - len(own_aces))


def _spending_a_gap(own: Position, better: Position) -> Iterator[Finding]:
    """Name a card that is hard to beat, with which the player filled a gap better kept."""
    if (more := better.piles.count(()) - own.piles.count(())) > 0:
        for card in _blocking_only_in(better, own):
            # A higher card that is already on the table could free the gap as well.
            is_highest = not any(_beats(other, card) for other in depths(own))
            if is_highest and (higher := _unseen_higher(own, card)) <= _HARD_TO_BEAT:
                yield card, Reason("spends_gap", card, more, higher)
        for pile in own.piles:
            if pile and depths(better).get(pile[0]) != 0:
                yield pile[0], Reason("more_gaps", count=more)


def _unblocking(own: Position, better: Position) -> Iterator[Finding]:
    """Name a card that the better play moves, if it is as hard to beat as any the player moved."""
    instead = [_unseen_higher(own, card) for card in _blocking_only_in(better, own)]
    for card in sorted(_blocking_only_in(own, better), key=lambda card: _unseen_higher(own, card)):
        higher = _unseen_higher(own, card)
        if higher <= min(instead, default=higher):
            yield card, Reason("unblocks", card, depths(own)[card], higher)


def _uncovering(own: Position, better: Position) -> Iterator[Finding]:
    """Name a card that the better play uncovers, if more unseen cards can pair with it."""
    over = {lower: upper for pile in own.piles for lower, upper in pairwise(pile)}
    for code, unseen in (
        ("uncovers_high_card", _unseen_lower),
        ("uncovers_low_card", _unseen_higher),
    ):
        to_beat = max((unseen(own, card) for card in _showing_only_in(own, better)), default=0)
        for card in _showing_only_in(better, own):
            if unseen(own, card) > to_beat:
                yield over[card], Reason(code, card, unseen=unseen(own, card))


def _blocking_only_in(position: Position, other: Position) -> list[Card]:
    """Return the cards that lie on others in `position`, and at the bottom of a pile in `other`."""
    return [
        card for card, depth in depths(position).items() if depth and depths(other).get(card) == 0
    ]


def _showing_only_in(position: Position, other: Position) -> list[Card]:
    """Return the top cards of `position` that are covered in `other`."""
    covered = {card for pile in other.piles for card in pile[:-1]}
    return [pile[-1] for pile in position.piles if pile and pile[-1] in covered]


def _beats(card: Card, other: Card) -> bool:
    return card.suit == other.suit and card.rank > other.rank


def _unseen_higher(position: Position, card: Card) -> int:
    return sum(_beats(other, card) for other in position.stock)


def _unseen_lower(position: Position, card: Card) -> int:
    return sum(_beats(card, other) for other in position.stock)
