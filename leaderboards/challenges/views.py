"""The page behind a challenge's link, and the page of a player's friends."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.limits import CHALLENGES
from common.pages import posted, requested_page
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from common.text import is_id
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors.jobs import skill_has_failed
from games.services.games import load_own_game, load_unfinished_game
from games.views.table import deal_context, numbered_context, table_url
from leaderboards.challenges import selectors, services
from leaderboards.challenges.models import Challenge
from leaderboards.challenges.visibility import (
    game_to_compare,
    live_challenge,
    may_see_tables,
    name_of,
)

_ROWS_A_PAGE = 20


@require_safe
@ensure_csrf_cookie
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    """The dealt table until the viewer's game is over, and then the two games side by side."""
    shown, viewer = live_challenge(code), viewer_of(request)
    if viewer and shown.game.deal:
        # This ends a game that missed its deadline, so that it can be compared.
        load_unfinished_game(viewer, shown.game.deal)
    if viewer and viewer.pk == shown.game.player_id:
        response = _for_the_sender(request, shown)
    elif viewer and (own := game_to_compare(shown, viewer)):
        services.answer(shown, own)
        response = render(
            request, "leaderboards/challenges/compare.html", _comparison(viewer, own, shown.game)
        )
    else:
        response = _table(request, shown.game)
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


def _for_the_sender(request: HttpRequest, shown: Challenge) -> HttpResponse:
    sender = shown.game.player
    answers = shown.answers.exclude(game__player=sender).select_related(
        "game__player", "game__deal"
    )
    wanted = request.GET.get("answer", "")
    if is_id(wanted) and (answer := answers.filter(pk=wanted).first()):
        services.mark_seen([answer])
        context = _comparison(sender, shown.game, answer.game) | {"all_answers": shown.url}
        return render(request, "leaderboards/challenges/compare.html", context)
    page = requested_page(request, answers.order_by("-created_at"), _ROWS_A_PAGE)
    services.mark_seen(page)
    context = {
        "game": shown.game,
        "link": request.build_absolute_uri(shown.url),
        "page": page,
        "answers": [(name_of(each.game.player), each) for each in page],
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
    keeps_score = selectors.answers_between(viewer, friend).exists()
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


class _ChangeForm(forms.Form):
    end = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    withdraw = forms.UUIDField(required=False)


@rate_limit("POST", CHALLENGES)
@login_required
def friends(request: HttpRequest) -> HttpResponse:
    """A player's running scores and live links, each of which they can end."""
    player, form = player_of(request), _ChangeForm(posted(request))
    if form.is_valid():
        _change(request, player, **form.cleaned_data)
        return redirect("friends")
    page = requested_page(request, selectors.friend_ids(player), _ROWS_A_PAGE)
    ids = list(page)
    players, scores = Player.objects.in_bulk(ids), selectors.running_scores(player, ids)
    links = Challenge.objects.filter(game__in=player.games.values("pk"), is_withdrawn=False)
    links = links.select_related("game__deal").annotate(answered=Count("answers"))
    context = {
        "page": page,
        "friends": [(each, name_of(players[each]), scores[each]) for each in ids],
        "links": links.order_by("-created_at")[:_ROWS_A_PAGE],
    }
    return render(request, "leaderboards/challenges/friends.html", context)


def _change(request: HttpRequest, player: Player, end: int | None, withdraw: UUID | None) -> None:
    if end is not None:
        services.end_running_score(player, end)
        messages.success(request, _("The running score has ended, for both of you."))
    if withdraw:
        services.withdraw(load_own_game(withdraw, player))
        messages.success(request, _("The link no longer works."))
