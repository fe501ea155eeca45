"""The template tag that draws two plays of a round on one position."""

from typing import Any

from django import template

from games.engine import Card, Move, Position, read_log, tokens
from games.forks import Step, find_fork
from games.marks import Mark
from games.templatetags.parts import describe_piles

register = template.Library()


@register.inclusion_tag("games/review/two_plays.html")
def two_plays(
    start: Position,
    own: list[str],
    own_name: str,
    other: list[str],
    other_name: str,
    *,
    mark: Mark = Mark.MISSED,
    round: int | None = None,
) -> dict[str, Any]:
    """Draw the position in which two plays from `start` part, with the rest of both on it.

    `own` is the play that was made, and `mark` is what it earned. Given the `round`, each name is a
    button that replays its play.
    """
    # Which gap a card goes to is never a mistake, but it can decide a close call.
    fork = find_fork(start, read_log(own), read_log(other), gaps_differ=mark == Mark.CLOSE_CALL)
    own_side, other_side = ("better", "worse") if mark == Mark.BEST else ("worse", "better")
    sides = {own_side: fork.own, other_side: fork.other}
    piles = fork.position.piles
    return {
        "piles": [[_card(card, sides) for card in pile] for pile in piles],
        "description": describe_piles(list(map(tokens, piles))),
        "arrows": {side: _arrow(steps[0].move, side) for side, steps in sides.items() if steps},
        "plays": [
            {"side": own_side, "name": own_name, "steps": fork.own, "moves": None},
            {"side": other_side, "name": other_name, "steps": fork.other, "moves": other},
        ],
        "ends_in_a_draw": bool(start.stock),
        "round": round,
    }


def _card(card: Card, sides: dict[str, list[Step]]) -> dict[str, Any]:
    """Describe a card for games/picture.html, with the first step of each play that takes it."""
    rank, suit = tuple(str(card))
    taken = {side: [step.card for step in steps] for side, steps in sides.items()}
    numbers = {side: cards.index(card) + 1 for side, cards in taken.items() if card in cards}
    return {"rank": rank.replace("T", "10"), "suit": suit, "steps": numbers}


def _arrow(move: Move, side: str) -> str:
    """Return the SVG path under the piles that shows a move: an arrow to a gap, or a cross.

    Each pile is 50 units wide. The two plays keep to their own side of a pile and their own depth.
    """
    middle, depth = (18, 10) if side == "worse" else (32, 18)
    source, target = middle + 50 * move.source, middle + 50 * move.target
    if move.kind == "x":
        return f"M{source} 2v4m-3 3l6 6m0-6l-6 6"
    return f"M{source} 2V{depth}H{target}V2m-3 3l3-3l3 3"
