"""Turns a review into what its page shows: a lesson for each of the game's marks."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.advice import reason_for, sentence_for
from games.engine import RULE_SETS, Position, before_round, replay, rounds_of, tokens
from games.marks import Mark, Marks
from games.models import Game
from games.selectors.choices import Crowd, crowd_of
from games.solver import MistakeKind
from games.solver.findings import Explanation, Findings, ReviewedRound


@dataclass(frozen=True)
class Lesson:
    """One marked round, as templates/games/review/lesson.html shows it."""

    round: int
    mark: Mark
    title: str
    start: Position
    played: list[str]
    # The play that the one which was made is compared with, if there is one to draw.
    other: list[str] | None
    advice: str
    why: str
    # The cards that a mistake gave away on average, which `advice` quotes too.
    cost: float | None = None
    crowd: Crowd | None = None


def marks_of(findings: Findings) -> Marks:
    choices = [
        (each["round"], not each["mistake"]) for each in findings["rounds"] if each["is_choice"]
    ]
    lost = findings["lost_win"]
    return Marks(choices, lost["round"] if lost and lost["is_close_call"] else None)


def lessons_of(game: Game, findings: Findings) -> list[Lesson]:
    crowd = crowd_of(game)
    return [
        _lesson(game, findings, number, mark, crowd[number] if crowd else None)
        for number, mark in marks_of(findings).items()
    ]


def opening_round(findings: Findings) -> int | None:
    """Return the round that lost the win, or else the largest mistake or the hardest best move."""
    if lost := findings["lost_win"]:
        return lost["round"]
    choices = [each for each in findings["rounds"] if each["is_choice"]]
    return max(choices, key=_importance)["round"] if choices else None


def explained(mistake: Explanation, *, was_made: bool = True) -> tuple[list[str] | None, str, str]:
    """Return a lesson's `other`, `advice` and `why`, for a mistake that was made or avoided."""
    other = mistake["moves"] if was_made else mistake["played_moves"]
    return (
        None if mistake["kind"] == MistakeKind.STOPPED_EARLY else other,
        sentence_for(mistake),
        reason_for(mistake, was_made=was_made),
    )


def _importance(reviewed: ReviewedRound) -> tuple[float, bool, float]:
    if mistake := reviewed["mistake"]:
        return mistake["worth"], False, 0
    if avoided := reviewed["avoided"]:
        return 0, avoided["is_hard"], avoided["worth"]
    return 0, False, 0


def _lesson(game: Game, findings: Findings, number: int, mark: Mark, crowd: Crowd | None) -> Lesson:
    mistake, avoided = findings["rounds"][number]["mistake"], findings["rounds"][number]["avoided"]
    lost = findings["lost_win"]
    if mistake:
        other, advice, why = explained(mistake)
        if other is None and game.timed_out:
            title = _("Time ran out in round %(round)d")
        elif other is None:
            title = _("The game was ended in round %(round)d")
        elif lost and lost["round"] == number:
            title = _("Round %(round)d lost the win")
        else:
            title = _("Round %(round)d had a better move")
    elif lost and mark == Mark.CLOSE_CALL:
        title, other = _("Round %(round)d: a close call lost the win"), lost["moves"]
        advice = _("This was no mistake.")
        why = _(
            "Both plays are sound for someone who cannot see the stock. "
            "As the cards fell, good play goes on to win only after the other one."
        )
    elif avoided:
        other, advice, why = explained(avoided, was_made=False)
        hard = _("Round %(round)d: a hard choice, well found")
        title = hard if avoided["is_hard"] else _("Round %(round)d: a best move")
    else:
        title, other, advice = _("Round %(round)d: a best move"), None, ""
        why = _("This round could have gone wrong, and it was played as well as it can be.")
    return Lesson(
        round=number,
        mark=mark,
        title=title % {"round": number},
        start=replay(game.deck, before_round(game.log, number), RULE_SETS[game.rules]).position,
        played=tokens(rounds_of(game.log)[number]),
        other=other,
        advice=advice,
        why=why,
        cost=mistake["worth"] if mistake else None,
        crowd=crowd,
    )
