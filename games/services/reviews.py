"""Asking for a review, and computing the ones that are owed."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player, lock_players
from acesup_site.common.queue import notify_worker
from games.engine import RULE_SETS
from games.models import Game, PositionNote, Review
from games.refusals import Refusal
from games.selectors.reviews import owed_reviews, shown_findings

MOST_OWED_PER_PLAYER = 3
# Longer than a review takes. A killed worker's review is taken up again after this long.
CLAIM = timedelta(seconds=30)


def request_review(game: Game, viewer: Player | None) -> dict[str, Any] | None:
    """The review, or None while it is owed. Only the owner's asking has it computed."""
    if not game.is_over:
        raise Refusal("game_in_progress", _("A game is reviewed only once it is over."), game)
    if review := Review.objects.filter(game=game).first():
        return review.findings and shown_findings(game, review.findings, viewer)
    if viewer != game.player:
        raise NotFound(_("This game's player has not asked for a review."))
    with transaction.atomic():
        lock_players([game.player_id])
        others = owed_reviews().filter(game__player=game.player).exclude(game=game)
        if others.count() >= MOST_OWED_PER_PLAYER:
            detail = _("You have %(count)d reviews waiting: ask again when one is done.")
            raise Refusal("throttled", detail % {"count": MOST_OWED_PER_PLAYER}, retry_after=5)
        Review.objects.get_or_create(game=game)
    notify_worker("games.tasks.analyse")
    return None


def compute_next_review() -> bool:
    """Compute the review that has waited longest. False if none is due."""
    if not (review := _claim_review()):
        return False
    # Imported late, to keep Numba out of web processes.
    from games.solver.review import review_game

    game, notes = review.game, _SharedNotes()
    findings = review_game(game.deck, game.log, RULE_SETS[game.rules], notes)
    notes.store()
    owed_reviews().filter(pk=review.pk).update(findings=findings)
    return True


def _claim_review() -> Review | None:
    due = owed_reviews().filter(due_at__lte=timezone.now())
    while review := due.select_related("game__deal").order_by("due_at").first():
        if due.filter(pk=review.pk).update(due_at=timezone.now() + CLAIM):
            return review
    return None


class _SharedNotes:
    """The solver's store of work on positions. New notes are written together at the end."""

    def __init__(self) -> None:
        self._new: dict[str, Any] = {}

    def get(self, key: str) -> Any | None:
        if key in self._new:
            return self._new[key]
        return PositionNote.objects.filter(key=key).values_list("value", flat=True).first()

    def put(self, key: str, value: Any) -> None:
        self._new[key] = value

    def store(self) -> None:
        notes = [PositionNote(key=key, value=self._new[key]) for key in sorted(self._new)]
        PositionNote.objects.bulk_create(notes, ignore_conflicts=True)
