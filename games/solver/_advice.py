"""The one thing that best tells a better play from the one that was made."""

from typing import NamedTuple

from games.engine import Card, Log, Position
from games.solver._rounds import Round, after
from games.solver.blind import autoplay

_TO_DO = {"x": "discard", "m": "move"}
_TO_LEAVE = {"x": "hold", "m": "leave"}


class Advice(NamedTuple):
    action: str
    card: str | None


def advice(played: Round, better: Log, *, ends_game: bool) -> Advice:
    stopped_short = ends_game and _playing_on_would_do(played, better)
    return Advice("play_on", None) if stopped_short else _difference(played, better)


def _playing_on_would_do(played: Round, better: Log) -> bool:
    if played.end.stock:
        return True
    return after(played.end, autoplay(played.end)).cleared == after(played.start, better).cleared


def _difference(played: Round, better: Log) -> Advice:
    """The first thing that the player left undone, or else the first done in excess."""
    done, advised = _deeds(played.start, played.moves), _deeds(played.start, better)
    missed = [
        Advice(_TO_DO[kind], card.label) for kind, card in advised if (kind, card) not in done
    ]
    excess = [
        Advice(_TO_LEAVE[kind], card.label) for kind, card in done if (kind, card) not in advised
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
