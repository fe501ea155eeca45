"""Hints for practice games. The worker is told only what the player can see."""

import json
import logging
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _

from acesup_site.common.queue import notify_worker
from games.engine import PACK, RULE_SETS, tokens
from games.models import Game, Hint
from games.refusals import Refusal

logger = logging.getLogger(__name__)

_CARDS = {str(card): card for card in PACK}
_HINTS_PER_TURN = 200


def request_hint(game: Game) -> list[str] | None:
    """The blind player's moves for the rest of the round, or None while they are owed."""
    if game.counts or game.can_affect_a_ranking:
        detail = _("Hints are for practice games, on deals that no longer count.")
        raise Refusal("forbidden", detail)
    if game.is_over:
        raise Refusal("game_over", _("The game is over, so there is nothing to hint at."), game)
    view = {
        "rules": game.rules,
        "piles": [tokens(pile) for pile in game.position.piles],
        "unseen": tokens(sorted(game.position.stock)),
    }
    key = sha256(json.dumps(view).encode()).hexdigest()
    hint, is_new = Hint.objects.get_or_create(key=key, defaults={"view": view})
    if is_new:
        notify_worker("games.tasks.analyse")
    moves: list[str] | None = hint.moves
    return moves


def compute_owed_hints() -> None:
    for hint in Hint.objects.filter(moves__isnull=True).order_by("made_at")[:_HINTS_PER_TURN]:
        try:
            moves = _suggest(hint.view)
        except Exception:
            # Left first in line, it would hold up every hint and review. Asking again retries it.
            logger.exception("A hint failed")
            hint.delete()
        else:
            Hint.objects.filter(pk=hint.pk).update(moves=moves)


def _suggest(view: dict[str, Any]) -> list[str]:
    # Imported late, to keep Numba out of web processes.
    from games.solver.blind import suggest

    piles = tuple(tuple(_CARDS[card] for card in pile) for pile in view["piles"])
    unseen = frozenset(_CARDS[card] for card in view["unseen"])
    return tokens(suggest(RULE_SETS[view["rules"]], piles, unseen))
