"""Turns a review's findings into what its page shows: a lesson for each choice, and the sum."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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

    best_moves = sum(lesson.is_best for lesson in lessons)
    is_all_best = best_moves == len(lessons)
    return {
        "lessons": lessons,
        "best_moves": best_moves,
        "opening_round": max(choices, key=importance)["round"] if choices else None,
        "is_flawless_win": is_all_best and game.cleared == WINNING_SCORE,
        "close_call": None if any(each.round == lost_in for each in lessons) else lost_in,
    }


def sum_of(game: Game, findings: Findings) -> dict[str, Any]:
    """Split the score into a starting point, choices, luck and cards left unplayed.

    Every part is in tenths of a card and luck is the remainder, so the parts add up as shown.
    """
    rounds = findings["rounds"][game.first_round :]
    if not rounds:
        return {}
    flawless = rounds[0].get("good_play_before")
    start = findings["baseline"] if flawless is None else flawless
    stop = rounds[-1] if _was_stopped(rounds[-1]) else None
    choices = round(sum(each["gain"] for each in rounds if each is not stop), 1)
    rest = round(game.cleared - start - choices, 1)
    # Reviews from before release 1.2 cannot tell a stopped game's luck from its unplayed cards.
    unplayed = stop and (rest if flawless is None else -_cost(stop))
    return {
        "start": start,
        "starts_from_flawless": flawless is not None,
        "choices": choices,
        "unplayed": unplayed,
        "luck": round(rest - (unplayed or 0), 1),
    }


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
    outcome = _outcome(game, found)
    return Lesson(number, not mistake, title % {"round": number}, mistake or avoided, outcome)


def _outcome(game: Game, found: Findings) -> str:
    """Say what a round cost on the real cards. That is unknown until hindsight is worked out."""
    if "best_reachable" not in found:
        return ""
    before, after = _scores_around(found)
    values = {"before": before, "after": after, "count": (cost := before - after)}
    if _was_stopped(found):
        cause = _("The day’s deadline ended the game.") + " " if game.timed_out else ""
        return cause + _("On these cards, playing on could have cleared %(before)d.") % values
    if cost <= 0:
        return _("On these cards it happened to cost nothing.") if found["mistake"] else ""
    if not found["mistake"]:
        return (
            _("The play was sound, but the cards fell badly: %(before)d became %(after)d.") % values
        )
    return (
        ngettext(
            "On these cards it cost %(count)d card: %(before)d became %(after)d.",
            "On these cards it cost %(count)d cards: %(before)d became %(after)d.",
            cost,
        )
        % values
    )


def _round_that_lost_the_win(findings: Findings) -> int | None:
    """Return the last round from whose start good play would still have won a lost game."""
    if findings["final_score"] == WINNING_SCORE or "best_at_start" not in findings:
        return None
    if "good_play_before" not in findings["rounds"][0]:
        stored: int | None = findings["win_lost_in_round"]
        return stored
    judged = [each for each in findings["rounds"] if each["skill"] is not None]
    winning = [each["round"] for each in judged if each["good_play_before"] == WINNING_SCORE]
    return max(winning, default=None)


def _scores_around(found: Findings) -> tuple[int, int]:
    """Return the score that was in reach before a round's play, and after it.

    Reviews from before release 1.2 have only the scores of a player who knows the stock.
    """
    if "good_play_before" in found:
        return found["good_play_before"], found["good_play_after"]
    return found["best_line_score"], found["best_reachable"]


def _cost(found: Findings) -> int:
    before, after = _scores_around(found)
    return before - after


def _was_stopped(found: Findings) -> bool:
    return bool(found["mistake"]) and found["mistake"]["action"] == "play_on"
