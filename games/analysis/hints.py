"""Hints for practice games. The worker is told only what the player can see."""

import json
from hashlib import sha256

from django.utils.translation import gettext as _

from common.jobs.jobs import Job
from games.engine import RULE_SETS, tokens
from games.engine.cards import CARD_OF_TOKEN
from games.models import Game, Hint
from games.refusals import Refusal


def request_hint(game: Game) -> list[str] | None:
    """The blind player's moves for the rest of the round, or None while they are pending."""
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
        compute_hints.enqueue()
    elif hint.moves is None and compute_hints.has_failed(hint):
        detail = _("No hint could be worked out here. Make a move, and ask again.")
        raise Refusal("analysis_failed", detail)
    moves: list[str] | None = hint.moves
    return moves


def _compute(hint: Hint) -> None:
    from games.solver.blind import suggest

    piles = tuple(tuple(CARD_OF_TOKEN[card] for card in pile) for pile in hint.view["piles"])
    unseen = frozenset(CARD_OF_TOKEN[card] for card in hint.view["unseen"])
    moves = suggest(RULE_SETS[hint.view["rules"]], piles, unseen)
    Hint.objects.filter(pk=hint.pk).update(moves=tokens(moves))


compute_hints = Job(
    "hints",
    lambda: Hint.objects.filter(moves__isnull=True).order_by("made_at"),
    _compute,
    interval=2,
    queue="analysis",
    priority=10,
    batch_size=200,
)
