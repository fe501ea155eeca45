"""The arena's pages: the board, a run, and a replay of one of its mistakes."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.pages import requested_page
from common.players.selectors import viewer_of
from games.advice import MISTAKE_NAMES
from games.arena import models, selectors
from games.arena.chart import chart_of
from games.arena.models import Run, RunStatus
from games.arena.selectors import board_rows
from games.arena.visibility import visible_run
from games.engine import (
    PACK,
    RULE_SETS,
    STANDARD,
    Deck,
    Log,
    Rules,
    before_round,
    read_log,
    replay,
    rounds_of,
    tokens,
)
from games.engine.cards import CARD_OF_TOKEN
from games.marks import Mark
from games.solver.mistakes import explain_mistake
from games.views.lessons import Lesson, explained
from games.views.replays import viewer_setup

_ROWS_A_PAGE = 50


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    rules = request.GET.get("rules", STANDARD.name).lower()
    if rules not in RULE_SETS:
        raise NotFound(_("There is no such rule set."))
    page = requested_page(request, board_rows(rules), _ROWS_A_PAGE)
    chart, runs = chart_of(list(page)), selectors.latest_runs(row["entry"] for row in page)
    context = {
        "rules": rules,
        "rule_sets": RULE_SETS.values(),
        "page": page,
        "ticks": chart["ticks"],
        "rows": [row | {"run": runs.get(row["entry"])} for row in chart["rows"]],
        "site": request.build_absolute_uri(reverse("today")).removesuffix("/"),
    }
    return render(request, "games/arena/board.html", context)


@require_safe
def run(request: HttpRequest, id: UUID) -> HttpResponse:
    shown = visible_run(id, viewer_of(request))
    entry = shown.entry
    scored = entry.runs.filter(status=RunStatus.DONE).defer("mistakes").order_by("-started_at")
    context = {
        "entry": entry,
        "run": selectors.summary(shown),
        "mistakes": _mistakes(shown),
        "pooled": selectors.figures(entry.totals, entry.rules) if entry.games else None,
        "runs": [selectors.summary(each) for each in scored[:20]],
        "retention_days": models.RUN_RETENTION.days,
    }
    return render(request, "games/arena/run.html", context)


@require_safe
def mistake(request: HttpRequest, id: UUID, number: int) -> HttpResponse:
    shown = visible_run(id, viewer_of(request))
    mistakes = _mistakes(shown)
    if not 1 <= number <= len(mistakes):
        raise NotFound(_("This run has no such mistake."))
    stored = mistakes[number - 1]
    rules, moves = shown.entry.rules, read_log(stored["moves"])
    dealt = tuple(CARD_OF_TOKEN[token] for token in stored["dealt"].split())
    context = {
        "run": shown,
        "entry": shown.entry,
        "table": stored["table"],
        "name": stored["name"],
        "lesson": _lesson(stored, dealt, moves, RULE_SETS[rules]),
        "setup": viewer_setup(rules, dealt, moves),
    }
    return render(request, "games/arena/mistake.html", context)


def _lesson(stored: dict[str, Any], dealt: Deck, moves: Log, rules: Rules) -> Lesson:
    """Explain a run's stored mistake in the way that a review explains a player's."""
    # The run keeps only the cards that were dealt. The order of the rest makes no difference.
    deck = (*dealt, *(card for card in PACK if card not in dealt))
    number, rounds = stored["round"], rounds_of(moves)
    start = replay(deck, before_round(moves, number), rules).position
    mistake = explain_mistake(
        start,
        rounds[number],
        read_log(stored["better"]),
        stored["cost"],
        ends_game=number == len(rounds) - 1,
    )
    title = _("Round %(round)d had a better move") % {"round": number}
    other, advice, why = explained(mistake)
    return Lesson(number, Mark.MISSED, title, start, tokens(rounds[number]), other, advice, why)


def _mistakes(run: Run) -> list[dict[str, Any]]:
    mistakes = run.mistakes if run.status == RunStatus.DONE else []
    return [{**each, "name": MISTAKE_NAMES[each["kind"]]} for each in mistakes]
