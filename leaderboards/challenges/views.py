"""The page behind a challenge's link."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.pages import is_opened, requested_page
from common.players.models import Player
from common.players.selectors import viewer_of
from common.text import is_id
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors.analysis import skill_has_failed
from games.services.games import load_own_game
from games.views.table import deal_context, numbered_context, table_url
from leaderboards.challenges import selectors, services
from leaderboards.challenges.middleware import remember_link
from leaderboards.challenges.models import Challenge
from leaderboards.challenges.visibility import live_challenge, may_see_tables, name_of

_ROWS_A_PAGE = 20


@require_safe
@ensure_csrf_cookie
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    """The dealt table until the viewer's game is over, and then the two games side by side."""
    shown, viewer = live_challenge(code), viewer_of(request)
    if viewer and is_opened(request):
        services.record_opened(viewer, [shown.code])
    answers = selectors.finished_answers().filter(challenge=shown)
    if viewer and viewer.pk == shown.game.player_id:
        response = _for_the_sender(request, shown, answers.select_related("player"))
    elif viewer and (answer := answers.filter(player=viewer).first()):
        own = load_own_game(answer.game_id, viewer)
        response = render(
            request, "leaderboards/challenges/compare.html", _comparison(viewer, own, shown.game)
        )
    else:
        response = _table(request, shown.game)
    if is_opened(request) and not viewer:
        remember_link(request, response, shown.code)
    response["X-Robots-Tag"] = "noindex"
    return response


def _table(request: HttpRequest, sent: Game) -> HttpResponse:
    """The table of a game's deal. Of that game it shows only the score and the player's name."""
    if sent.deal:
        context = deal_context(request, sent.deal, reverse("api-deal-games", args=[sent.deal.date]))
    else:
        context = numbered_context(request, sent.rules, sent.number or 0)
    values = {"name": name_of(sent.player), "cleared": sent.cleared}
    if values["name"]:
        claim = _("%(name)s cleared %(cleared)d.") % values
    else:
        claim = _("Cleared %(cleared)d.") % values
    if sent.cleared == WINNING_SCORE:
        dare, target = _("Can you match it?"), _("To match: %(cleared)d")
    else:
        dare, target = _("Can you beat it?"), _("To beat: %(cleared)d")
    context["facts"] = [target % values, *context["facts"]]
    context["setup"]["isChallenge"] = True
    return render(
        request, "leaderboards/challenges/table.html", context | {"claim": claim, "dare": dare}
    )


def _for_the_sender(request: HttpRequest, shown: Challenge, answers: QuerySet[Any]) -> HttpResponse:
    wanted = request.GET.get("answer", "")
    if is_id(wanted) and (answer := answers.filter(pk=wanted).first()):
        services.mark_seen([answer])
        theirs = load_own_game(answer.game_id, answer.player)
        context = _comparison(shown.game.player, shown.game, theirs) | {"all_answers": shown.url}
        return render(request, "leaderboards/challenges/compare.html", context)
    page = requested_page(request, answers.order_by("-created_at"), _ROWS_A_PAGE)
    services.mark_seen(page)
    context = {
        "game": shown.game,
        "link": request.build_absolute_uri(shown.url),
        "page": page,
        "answers": [(name_of(each.player), each) for each in page],
    }
    return render(request, "leaderboards/challenges/sent.html", context)


def _comparison(viewer: Player, mine: Game, theirs: Game) -> dict[str, Any]:
    name, lead, friend = name_of(theirs.player), mine.cleared - theirs.cleared, theirs.player_id
    if lead > 0:
        headline = _("You win by %(cards)d") % {"cards": lead}
    elif lead and name:
        headline = _("%(name)s wins by %(cards)d") % {"name": name, "cards": -lead}
    elif lead:
        headline = _("Your friend wins by %(cards)d") % {"cards": -lead}
    else:
        headline = _("A tie")
    keeps_score = selectors.answers_between(viewer).filter(friend=friend, keeps_score=True).exists()
    shows_tables = may_see_tables(mine)
    return {
        "headline": headline,
        "mine": mine,
        "friend": name,
        "sides": [
            (label, name_of(game.player), game, skill_has_failed(game))
            for label, game in ((_("You"), mine), (name or _("Your friend"), theirs))
        ],
        "is_pending": any(
            each.choices is None and not skill_has_failed(each) for each in (mine, theirs)
        ),
        "shows_tables": shows_tables,
        "parting": selectors.parting_of(mine, theirs) if shows_tables else None,
        "score": selectors.running_scores(viewer, [friend])[friend] if keeps_score else None,
        "result_url": f"{table_url(mine)}?game={mine.id}",
    }
