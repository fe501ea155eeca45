"""Explains the difference between two plays of a round. Web processes may use it: no Numba."""

from games.engine import Log, Position, tokens
from games.solver._advice import advice, differences
from games.solver._reasons import Reason, reason
from games.solver._rounds import Round, after
from games.solver.findings import Explanation

__all__ = ["explain_mistake"]


def explain_mistake(
    start: Position, played: Log, better: Log, worth: float, *, ends_game: bool = False
) -> Explanation:
    """Say, as plain JSON, what the moves `better` do differently from `played`, and why it helps.

    Both begin at `start`, and `better` is known to be worth `worth` cards more. `ends_game` says
    that the player did not deal after `played`. The order of the stock makes no difference.
    """
    own, other = after(start, played), after(start, better)
    action, card, kind = advice(made := Round(start, played, own), better, ends_game=ends_game)
    if action != "play_on":
        card, why = reason(own, other, actions := differences(made, better))
        # A card that is kept may be moved as well, but its reason is about holding it.
        action = "hold" if why.code.startswith("keeps_") else actions[card]
    elif own.stock:
        why = Reason("cards_to_come", count=len(own.stock))
    else:
        why = Reason("clears_more", count=other.cleared - own.cleared)
    return {
        "moves": tokens(better),
        "played_moves": tokens(played),
        "worth": round(worth, 1),
        "exact": not other.stock,
        "action": action,
        "card": card.label if card else None,
        "kind": kind.value,
        "reason": {
            "code": why.code,
            "card": why.card.label if why.card else None,
            "count": why.count,
            "unseen": why.unseen,
            "other": why.other.label if why.other else None,
        },
        "tables": {
            "played": list(map(tokens, own.piles)),
            "better": list(map(tokens, other.piles)),
        },
    }
