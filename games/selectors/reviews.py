from typing import Any

from django.db.models import QuerySet

from games.advice import sentence_for
from games.models import Game, Review
from games.selectors.choices import crowd_of


def owed_reviews() -> QuerySet[Review]:
    return Review.objects.filter(findings__isnull=True)


def shown_findings(game: Game, findings: dict[str, Any]) -> dict[str, Any]:
    """A stored review as it may be shown now: no hindsight move while the deal can still count."""
    crowd = crowd_of(game)
    withheld = {"best_line": None} if game.can_affect_a_ranking else {}
    rounds = [
        {
            **found,
            **withheld,
            "mistake": _worded(found["mistake"]),
            "crowd": crowd[number] if crowd else None,
        }
        for number, found in enumerate(findings["rounds"])
    ]
    return {**findings, "rounds": rounds}


def _worded(mistake: dict[str, Any] | None) -> dict[str, Any] | None:
    return mistake and {**mistake, "sentence": sentence_for(mistake)}
