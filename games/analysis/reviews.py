"""Asking for a review, and computing the pending ones."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.jobs.jobs import Job
from common.players.models import Player
from common.players.selectors import lock_players
from games.analysis.skill import measure_game, sampling_key
from games.engine import RULE_SETS
from games.models import Game, PositionNote, Review
from games.refusals import Refusal
from games.selectors.analysis import REVIEWS, par_of, pending_reviews
from games.selectors.visibility import may_be_reviewed, may_see_hindsight
from games.solver import REFERENCE_VERSION
from games.solver.findings import Findings

# How many reviews one player may have waiting. All visitors together may have as many.
MAX_PENDING = 3


def request_review(game: Game, viewer: Player | None) -> Findings | None:
    """The review of a game that the viewer may watch, or None while it is pending."""
    if not game.is_over:
        raise Refusal("game_in_progress", _("A game is reviewed only once it is over."), game)
    if not may_be_reviewed(game):
        raise Refusal("game_in_progress", _("Reviews open once everyone has finished."), game)
    if not (review := Review.objects.filter(game=game).first()):
        _ask_for(game, viewer)
    elif review.findings:
        findings: Findings = review.findings
        if not may_see_hindsight(game, viewer):
            for each in findings["rounds"]:
                each["best_line"] = None
        return findings
    elif compute_review.has_failed(review):
        detail = _(
            "This review could not be worked out, through a fault of the site. "
            "The game, its score and other reviews are not affected."
        )
        raise Refusal("analysis_failed", detail)
    return None


def _ask_for(game: Game, viewer: Player | None) -> None:
    with transaction.atomic():
        lock_players([viewer.pk] if viewer else [])
        if pending_reviews().filter(asked_by=viewer).exclude(game=game).count() >= MAX_PENDING:
            detail = (
                _("You have %(count)d reviews waiting: ask again when one is done.")
                if viewer
                else _("Visitors have %(count)d reviews waiting: ask again when one is done.")
            )
            raise Refusal("throttled", detail % {"count": MAX_PENDING}, retry_after=5)
        Review.objects.get_or_create(game=game, defaults={"asked_by": viewer})
    compute_review.enqueue()


def _compute(review: Review) -> None:
    from games.solver.review import review_game

    game, notes = review.game, SharedNotes()
    if game.skill_version != REFERENCE_VERSION:
        measure_game(game)
    played = (game.deck, game.log, RULE_SETS[game.rules], notes)
    findings = review_game(
        *played, key=sampling_key(game), par=par_of(game), first_round=game.first_round
    )
    with transaction.atomic():
        notes.store()
        Review.objects.filter(pk=review.pk).update(findings=findings, asked_by=None)
        # Players take turns, so this one's other reviews go to the back.
        pending_reviews().filter(asked_by=review.asked_by_id).update(due_at=timezone.now())


compute_review = Job(
    REVIEWS,
    lambda: (
        Review.objects.filter(findings__isnull=True)
        .select_related("game__deal__series")
        .order_by("due_at")
    ),
    _compute,
    interval=2,
    queue="analysis",
    priority=20,
    # One at a time, so that a hint never waits behind more than one review.
    batch_size=1,
)


class SharedNotes:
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
