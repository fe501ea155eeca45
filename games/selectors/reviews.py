"""Reads stored reviews, and brings those of every release into one shape."""

from typing import Any

from django.db.models import QuerySet

from acesup_site.common.players import Player
from acesup_site.work.claims import without_failed
from games.accuracy import accuracy
from games.advice import worded
from games.models import Deal, Game, Review
from games.practice_deals import GradedDeal, graded_deal
from games.selectors.choices import crowd_of
from games.selectors.jobs import REVIEWS
from games.selectors.visibility import may_see_hindsight

Findings = dict[str, Any]


def owed_reviews() -> QuerySet[Review]:
    return without_failed(REVIEWS, Review.objects.filter(findings__isnull=True))


def graded_deal_of(game: Game) -> Deal | GradedDeal | None:
    """Return the deal that holds the game's par and grade, or None for a plain shuffle."""
    return game.deal or graded_deal(game.number, game.rules)


def par_of(game: Game) -> int | None:
    graded = graded_deal_of(game)
    return graded.par if graded else None


def shown_findings(game: Game, findings: Findings, viewer: Player | None) -> Findings:
    """Return a stored review for showing. Hindsight's moves are left out while the deal counts."""
    if "skill" not in findings:
        findings = _from_release_1_0(game, findings)
    crowd = crowd_of(game)
    withheld = {} if may_see_hindsight(game, viewer) else {"best_line": None}
    rounds = [
        {**found, **withheld, "crowd": crowd[found["round"]] if crowd else None}
        for found in findings["rounds"]
    ]
    return _completed(game, {**findings, "rounds": rounds})


def blind_half_of(game: Game) -> Findings | None:
    """Return the review of the game's choices, if that is stored while hindsight is owed."""
    half = Review.objects.filter(game=game).values_list("blind_half", flat=True).first()
    return _completed(game, half) if half else None


def mistakes_to_practise(findings: Findings) -> list[Findings]:
    """List the rounds with a mistake that can be played again.

    Stopping early leaves no play to find, and release 1.0 did not store which plays are good.
    """
    return [
        found
        for found in findings["rounds"]
        if (found["mistake"] or {}).get("kind") not in (None, "stopped_early")
    ]


def _completed(game: Game, findings: Findings) -> Findings:
    """Add the sentences and the figures that are derived when a review is shown."""
    # Reviews from before release 1.2 do not say which rounds were choices, but the game does.
    marked = {number for number, _ in game.choices or ()}
    rounds = []
    for found in findings["rounds"]:
        mistake, avoided, skill = found["mistake"], found.get("avoided"), found.get("skill")
        rounds.append(
            {
                **found,
                "mistake": mistake and worded(mistake),
                "avoided": avoided and worded(avoided, was_made=False),
                "is_choice": bool(mistake) or found.get("is_choice", found["round"] in marked),
                "accuracy": accuracy(skill),
                # The round's skill in tenths, which is how a mistake's worth is given.
                "gain": -mistake["worth"] if mistake else round(skill or 0, 1),
            }
        )
    return {
        **findings,
        "accuracy": accuracy(findings["skill"]),
        "has_marks": game.choices is not None or "is_choice" in findings["rounds"][0],
        "rounds": rounds,
    }


def _from_release_1_0(game: Game, findings: Findings) -> Findings:
    """Add the fields that release 1.0 did not store, as far as they can be derived."""
    at_start = findings["best_at_start"], findings["best_at_start_proven"]
    bests = [at_start, *((each["best_reachable"], each["proven"]) for each in findings["rounds"])]
    rounds = [
        {**found, "best_line_score": score, "best_line_proven": proven}
        for found, (score, proven) in zip(findings["rounds"], bests[:-1], strict=True)
    ]
    baseline = game.deal.par if game.deal else findings["expected_at_start"]
    gain = findings["final_score"] - baseline
    return {
        **findings,
        "baseline": baseline,
        "baseline_is_par": game.deal is not None,
        "skill": game.skill,
        "luck_from_baseline": None if game.skill is None else round(gain - game.skill, 2),
        "rounds": rounds,
    }
