"""One plain sentence on what a better play would have done."""

from games.engine import Card, Log, Position
from games.solver._rounds import Round, after
from games.solver.blind import autoplay

_TO_DO = {"x": "Discarding {}", "m": "Moving {} to the gap"}
_TO_LEAVE = {"x": "Holding {} back", "m": "Leaving {} in place"}


def advice(played: Round, better: Log, worth: float, *, ends_game: bool) -> str:
    stopped_short = ends_game and _playing_on_would_do(played, better)
    action = "Playing on" if stopped_short else _difference(played, better)
    if played.end.stock:
        return f"{action} was worth about {worth:.1f} more cards."
    # With no card unseen, the loss is exact.
    return f"{action} was worth {worth:.0f} more {'card' if worth == 1 else 'cards'}."


def _playing_on_would_do(played: Round, better: Log) -> bool:
    if played.end.stock:
        return True
    return after(played.end, autoplay(played.end)).cleared == after(played.start, better).cleared


def _difference(played: Round, better: Log) -> str:
    """The first thing that the player left undone, or else the first done in excess."""
    done, advised = _deeds(played.start, played.moves), _deeds(played.start, better)
    missed = [_TO_DO[kind].format(card.label) for kind, card in advised if (kind, card) not in done]
    excess = [
        _TO_LEAVE[kind].format(card.label) for kind, card in done if (kind, card) not in advised
    ]
    return [*missed, *excess][0]


def _deeds(position: Position, moves: Log) -> list[tuple[str, Card]]:
    """Discards, and moves that uncover a card. Equal sets of them leave the same piles."""
    deeds: list[tuple[str, Card]] = []
    for move in moves:
        pile = position.piles[move.source]
        if move.kind == "x" or len(pile) > 1:
            deeds.append((move.kind, pile[-1]))
        position = position.play(move)
    return deeds
