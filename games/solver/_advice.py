"""Names what a better play does differently, and the kind of mistake that was made."""

from typing import NamedTuple

from games.engine import Card, Log, Position
from games.solver import MistakeKind
from games.solver._rounds import Round, after, best_last_round

_TO_DO = {"x": "discard", "m": "move"}
_TO_LEAVE = {"x": "hold", "m": "leave"}


class Advice(NamedTuple):
    """What should have been done: `discard`, `move`, `hold` or `leave` a card, or `play_on`."""

    action: str
    card: Card | None
    kind: MistakeKind


def advice(played: Round, better: Log, *, ends_game: bool) -> Advice:
    """Return the first better move that the player left out, or else their first needless one."""
    if ends_game and _playing_on_would_do(played, better):
        return Advice("play_on", None, MistakeKind.STOPPED_EARLY)
    action, card = _unshared_moves(played, better)[0]
    return Advice(action, card, _kind(played.end, after(played.start, better), action))


def differences(played: Round, better: Log) -> dict[Card, str]:
    """Map each card that the two plays leave in different places to what `better` does with it.

    The moves that the player left out come first, and then their needless ones.
    """
    own, other = depths(played.end), depths(after(played.start, better))
    actions: dict[Card, str] = {}
    for action, card in _unshared_moves(played, better):
        if own.get(card) != other.get(card):
            actions.setdefault(card, action)
    return actions


def depths(position: Position) -> dict[Card, int]:
    """Map each card on the table to the number of cards under it."""
    return {card: depth for pile in position.piles for depth, card in enumerate(pile)}


def _unshared_moves(played: Round, better: Log) -> list[tuple[str, Card]]:
    done, advised = _card_moves(played.start, played.moves), _card_moves(played.start, better)
    missed = [(_TO_DO[kind], card) for kind, card in advised if (kind, card) not in done]
    excess = [(_TO_LEAVE[kind], card) for kind, card in done if (kind, card) not in advised]
    return missed + excess


def _playing_on_would_do(played: Round, better: Log) -> bool:
    if played.end.stock:
        return True
    best_from_there, _ = best_last_round(played.end)
    return best_from_there == after(played.start, better).cleared


def _card_moves(position: Position, moves: Log) -> list[tuple[str, Card]]:
    """List the kind and the card of each discard, and of each move that uncovers a card.

    Two plays with the same set of these leave the same piles.
    """
    made: list[tuple[str, Card]] = []
    for move in moves:
        pile = position.piles[move.source]
        if move.kind == "x" or len(pile) > 1:
            made.append((move.kind, pile[-1]))
        position = position.play(move)
    return made


def _kind(own: Position, better: Position, action: str) -> MistakeKind:
    if _beaten_cards(own) - _beaten_cards(better):
        return MistakeKind.MISSED_DISCARD
    if action == "hold" and _beaten_cards(better):
        return MistakeKind.EARLY_DISCARD
    could_fill_a_gap = not all(own.piles) and any(len(pile) > 1 for pile in own.piles)
    if could_fill_a_gap and action in _TO_DO.values():
        return MistakeKind.UNUSED_GAP
    return MistakeKind.WRONG_MOVE


def _beaten_cards(position: Position) -> set[Card]:
    return {position.piles[move.source][-1] for move in position.discards()}
