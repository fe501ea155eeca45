"""Reads what reviews need: those that are pending, a game's par, and a review's mistakes."""

from django.db.models import QuerySet

from common.jobs.claims import without_failed
from games.models import Deal, Game, Review
from games.practice_deals import GradedDeal, graded_deal
from games.selectors.jobs import REVIEWS
from games.solver import MistakeKind
from games.solver.findings import Findings, Mistake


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
