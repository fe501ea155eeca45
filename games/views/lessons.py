"""Turns a review's findings into what its page shows: a lesson for each choice, and the sum."""

from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accuracy import is_flawless
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors.reviews import Findings


@dataclass(frozen=True)
class Lesson:
    """One choice, as templates/games/review/lesson.html shows it."""

    round: int
    is_best: bool
    title: str
    # A worded mistake: the one that was made or, after a best move, the one that was avoided.
    mistake: dict[str, Any] | None
    # What the choice cost on the real cards, or other words to end on.
    outcome: str = ""


@dataclass(frozen=True)
class Part:
    """One line of the sum that leads to a game's score."""

    name: str
    meaning: str
    cards: float

    @property
    def decimals(self) -> int:
        return 0 if self.cards == round(self.cards) else 1


def lessons_of(game: Game, findings: Findings) -> dict[str, Any]:
    """Return the game's `lessons`, and the round of the one that the page opens on."""
    choices = [each for each in findings["rounds"] if each["is_choice"]]
    lost_in = _round_that_lost_the_win(findings)
    lessons = [_lesson(game, each, lost_the_win=each["round"] == lost_in) for each in choices]

    def importance(found: Findings) -> tuple[bool, float, bool, float]:
        mistake, avoided = found["mistake"] or {}, found.get("avoided") or {}
        return (
            bool(mistake) and found["round"] == lost_in,
            mistake.get("worth", 0),
            avoided.get("is_hard", False),
            avoided.get("worth", 0),
        )

    marks = [(each.round, each.is_best) for each in lessons] if findings["has_marks"] else None
    is_whole_win = game.cleared == WINNING_SCORE and not game.first_round
    return {
        "lessons": lessons,
        "best_moves": sum(lesson.is_best for lesson in lessons),
        "opening_round": max(choices, key=importance)["round"] if choices else None,
        "is_flawless_win": is_whole_win and is_flawless(marks, findings["skill"]),
        "close_call": None if any(each.round == lost_in for each in lessons) else lost_in,
    }


def sum_of(game: Game, findings: Findings) -> list[Part]:
    """Split the score into a starting point, choices, luck and cards left unplayed."""
    rounds = findings["rounds"][game.first_round :]
    if not rounds:
        return []
    stop = rounds.pop() if _was_stopped(rounds[-1]) else None
    if "good_play_before" in findings["rounds"][0]:
        start = findings["rounds"][game.first_round]["good_play_before"]
        parts = _parts_on_these_cards(start, rounds)
    else:
        parts = _parts_on_average(findings, rounds)
    # The last part is the remainder, so the parts add up exactly as they are shown.
    rest = round(game.cleared - sum(part.cards for part in parts), 1)
    if stop:
        name = _("Time ran out") if game.timed_out else _("Ended early")
        parts.append(Part(name, _("What playing on would have cleared."), rest))
    elif rest:
        meaning = _("The part of the score that the choices do not explain: how the cards fell.")
        parts.append(Part(_("Luck"), meaning, rest))
    return parts


def _parts_on_these_cards(start: int, rounds: list[Findings]) -> list[Part]:
    flawless = _("What a strong player clears on these cards, not knowing the cards to come.")
    parts = [Part(_("Flawless play"), flawless, start)]
    mistakes = [each for each in rounds if each["mistake"]]
    if mistakes:
        average = number_format(sum(each["mistake"]["worth"] for each in mistakes), 1)
        meaning = _("Their cost on these cards. On an average shuffle it would be %(cards)s.")
        cost = sum(map(_cost, mistakes))
        parts.append(Part(_("Mistakes"), meaning % {"cards": average}, -cost))
    if luck := -sum(_cost(each) for each in rounds if not each["mistake"]):
        meaning = _("How the cards fell for close calls, where either play was sound.")
        parts.append(Part(_("Luck"), meaning, luck))
    return parts


def _parts_on_average(findings: Findings, rounds: list[Findings]) -> list[Part]:
    """Begin the sum of a review from before release 1.2, which has only average figures."""
    if findings["baseline_is_par"]:
        # Translators: As in golf: the score to aim for.
        start = Part(_("Par"), _("What sensible play clears on this deal."), findings["baseline"])
    else:
        meaning = _("What a strong player clears from this opening, on average.")
        start = Part(_("Expected"), meaning, findings["baseline"])
    meaning = _(
        "What the choices gain or cost on average, over many shuffles of the cards to come."
    )
    return [start, Part(_("Choices"), meaning, round(sum(each["gain"] for each in rounds), 1))]


def _lesson(game: Game, found: Findings, *, lost_the_win: bool) -> Lesson:
    number, mistake, avoided = found["round"], found["mistake"], found.get("avoided")
    if _was_stopped(found):
        title = (
            _("Time ran out in round %(round)d")
            if game.timed_out
            else _("The game was ended in round %(round)d")
        )
    elif mistake:
        title = (
            _("Round %(round)d lost the win")
            if lost_the_win
            else _("Round %(round)d had a better move")
        )
    elif avoided and avoided["is_hard"]:
        title = _("Round %(round)d: a hard choice, well found")
    else:
        title = _("Round %(round)d: a best move")
    outcome = _outcome(found)
    return Lesson(number, not mistake, title % {"round": number}, mistake or avoided, outcome)


def _outcome(found: Findings) -> str:
    """Say what a round cost on the real cards.

    A review that is unfinished, or that is from before release 1.2, does not know that.
    """
    if "good_play_before" not in found:
        return ""
    before, after = found["good_play_before"], found["good_play_after"]
    values = {"before": before, "after": after, "count": (cost := before - after)}
    if _was_stopped(found):
        return _("On these cards, playing on could have cleared %(before)d.") % values
    if cost <= 0:
        return _("On these cards it happened to cost nothing.") if found["mistake"] else ""
    if not found["mistake"]:
        return (
            _("The play was sound, but the cards fell badly: %(before)d became %(after)d.") % values
        )
    return (
        ngettext(
            "On these cards it cost %(count)d card: with good play, %(before)d became %(after)d.",
            "On these cards it cost %(count)d cards: with good play, %(before)d became %(after)d.",
            cost,
        )
        % values
    )


def _round_that_lost_the_win(findings: Findings) -> int | None:
    """Return the last round from whose start good play would still have won a lost game."""
    if findings["final_score"] == WINNING_SCORE or "good_play_before" not in findings["rounds"][0]:
        return None
    judged = [each for each in findings["rounds"] if each["skill"] is not None]
    winning = [each["round"] for each in judged if each["good_play_before"] == WINNING_SCORE]
    return max(winning, default=None)


def _cost(found: Findings) -> int:
    return int(found["good_play_before"] - found["good_play_after"])


def _was_stopped(found: Findings) -> bool:
    return bool(found["mistake"]) and found["mistake"]["action"] == "play_on"
