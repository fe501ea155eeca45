"""Reads how the analysis worker's jobs are going, and what a review needs."""

from django.db.models import Min, QuerySet
from django.utils import timezone

from common.jobs.claims import has_failed, without_failed
from common.jobs.jobs import A_FEW_TIMES
from games.models import Deal, Game, Review
from games.practice_deals import GradedDeal, graded_deal
from games.solver import MistakeKind
from games.solver.findings import Findings, Mistake

SKILL, REVIEWS = "skill", "reviews"


def skill_has_failed(game: Game) -> bool:
    """Whether the worker has given up measuring a finished game."""
    if game.skill is not None or game.finished_at is None:
        return False
    # It cannot have given up before its first retry, which spares a game's last request a query.
    is_recent = timezone.now() - game.finished_at <= A_FEW_TIMES.first_wait
    return not is_recent and has_failed(SKILL, game)


def oldest_unmeasured_age() -> float | None:
    """The seconds since the oldest game that waits for its marks ended, or None if none waits."""
    waiting = without_failed(SKILL, Game.objects.filter(skill=None, finished_at__isnull=False))
    oldest = waiting.aggregate(oldest=Min("finished_at"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else None


def pending_reviews() -> QuerySet[Review]:
    return without_failed(REVIEWS, Review.objects.filter(findings__isnull=True))


def graded_deal_of(game: Game) -> Deal | GradedDeal | None:
    """Return the deal that holds the game's par and grade, or None for a plain shuffle."""
    return game.deal or graded_deal(game.number, game.rules)


def par_of(game: Game) -> int | None:
    graded = graded_deal_of(game)
    return graded.par if graded else None


def mistakes_to_practise(findings: Findings) -> dict[int, Mistake]:
    """Return the mistakes that can be played again, by round. Stopping leaves no play to find."""
    return {
        each["round"]: mistake
        for each in findings["rounds"]
        if (mistake := each["mistake"]) and mistake["kind"] != MistakeKind.STOPPED_EARLY
    }
