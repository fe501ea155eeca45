from typing import Any

from django.db.models import QuerySet

from acesup_site.common.players import Player
from games.advice import reason_for, sentence_for
from games.models import Deal, Game, Review
from games.practice_deals import GradedDeal, graded_deal
from games.selectors.choices import crowd_of
from games.selectors.jobs import without_failed
from games.selectors.visibility import may_see_hindsight

Findings = dict[str, Any]


def owed_reviews() -> QuerySet[Review]:
    return without_failed(Review.objects.filter(findings__isnull=True))


def graded_deal_of(game: Game) -> Deal | GradedDeal | None:
    """Whichever has the game's par and difficulty. A plain shuffle has neither."""
    return game.deal or graded_deal(game.number, game.rules)


def par_of(game: Game) -> int | None:
    graded = graded_deal_of(game)
    return graded.par if graded else None


def shown_findings(game: Game, findings: Findings, viewer: Player | None) -> Findings:
    """A stored review as it may be shown now: no hindsight move while the deal can still count."""
    if "skill" not in findings:
        findings = _from_release_1_0(game, findings)
    crowd = crowd_of(game)
    withheld = {} if may_see_hindsight(game, viewer) else {"best_line": None}
    rounds = [
        {**_worded(found), **withheld, "crowd": crowd[found["round"]] if crowd else None}
        for found in findings["rounds"]
    ]
    return {**findings, "rounds": rounds}


def blind_half_of(game: Game) -> Findings | None:
    """What there is to show of a review whose hindsight is not done."""
    half = Review.objects.filter(game=game).values_list("blind_half", flat=True).first()
    return {**half, "rounds": list(map(_worded, half["rounds"]))} if half else None


def mistakes_to_practise(findings: Findings) -> list[Findings]:
    """The rounds with a play to find. Release 1.0 did not store which plays are good."""
    return [
        found
        for found in findings["rounds"]
        if (found["mistake"] or {}).get("kind") not in (None, "stopped_early")
    ]


def _worded(found: Findings) -> Findings:
    if not (mistake := found["mistake"]):
        return found
    why = reason_for(mistake) if "reason" in mistake else None
    return {**found, "mistake": {**mistake, "sentence": sentence_for(mistake), "why": why}}


def _from_release_1_0(game: Game, findings: Findings) -> Findings:
    """With the newer fields that follow from the stored ones and the game's skill."""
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
