from typing import Any

from django.db.models import QuerySet

from acesup_site.common.players import Player
from games.advice import sentence_for
from games.models import Game, Review
from games.selectors.choices import crowd_of
from games.selectors.visibility import may_see_hindsight


def owed_reviews() -> QuerySet[Review]:
    return Review.objects.filter(findings__isnull=True)


def shown_findings(game: Game, findings: dict[str, Any], viewer: Player | None) -> dict[str, Any]:
    """A stored review as it may be shown now: no hindsight move while the deal can still count."""
    crowd = crowd_of(game)
    withheld = {} if may_see_hindsight(game, viewer) else {"best_line": None}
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
