"""The Friends page, with a player's people, leagues and links, and the page of an invitation."""

from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.limits import CHALLENGES, LEAGUE_CHANGES
from common.pages import name_required, posted, requested_page
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.services.games import load_own_game
from leaderboards.challenges import selectors, services
from leaderboards.challenges.visibility import name_of
from leaderboards.rooms.selectors import rooms_of
from leaderboards.selectors.leagues import league_of_invite, newly_owned, summaries_of
from leaderboards.services import leagues

_ROWS_A_PAGE = 20


class LeagueForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of a new league"), max_length=50)
    # The page carries the new league's id, so that sending it twice makes one league.
    id = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


class _EndForm(forms.Form):
    end = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    withdraw = forms.UUIDField(required=False)


@rate_limit("POST", CHALLENGES)
def friends(request: HttpRequest) -> HttpResponse:
    """Show the Friends page. A POST ends a running score or withdraws a link."""
    player, form = viewer_of(request), _EndForm(posted(request))
    if not (player and form.is_valid()):
        return _friends_page(request, LeagueForm())
    if friend_id := form.cleaned_data["end"]:
        services.end_running_score(player, friend_id)
        messages.success(request, _("The running score has ended, for both of you."))
    if game_id := form.cleaned_data["withdraw"]:
        services.withdraw(load_own_game(game_id, player))
        messages.success(request, _("The link no longer works."))
    return redirect("friends")


@rate_limit("POST", LEAGUE_CHANGES)
def my_leagues(request: HttpRequest) -> HttpResponseBase:
    """Show the Friends page. A POST makes a league."""
    if request.method == "POST":
        return _make_league(request)
    return _friends_page(request, LeagueForm())


@name_required
def _make_league(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), LeagueForm(posted(request))
    if form.is_valid():
        try:
            league = leagues.create_league(player, **form.cleaned_data)
            return redirect("league-members", league.pk)
        except ValidationError as error:
            form.add_error("name", error.messages[0])
    return _friends_page(request, form)


def _friends_page(request: HttpRequest, form: LeagueForm) -> HttpResponse:
    context: dict[str, Any] = {}
    if player := viewer_of(request):
        page = requested_page(request, selectors.friends_of(player), _ROWS_A_PAGE)
        context = {
            "page": page,
            "friends": _friend_rows(player, list(page)),
            "links": selectors.latest_links(player, _ROWS_A_PAGE),
            "leagues": summaries_of(player),
            "rooms": rooms_of(player)[:1],
            "newly_owned": newly_owned(player),
            "form": None if player.is_guest else form,
        }
    return render(request, "leaderboards/friends.html", context)


def _friend_rows(player: Player, friends: list[Player]) -> list[dict[str, Any]]:
    """Each friend's name and running score. A league mate has a score unless one was ended."""
    ids = [each.pk for each in friends]
    answers = selectors.answers_between(player).filter(friend__in=ids)
    keeps_score = dict(answers.order_by("keeps_score").values_list("friend", "keeps_score"))
    scores = selectors.running_scores(player, ids)
    return [
        {
            "id": each.pk,
            "name": name_of(each),
            "score": scores[each.pk] if keeps_score.get(each.pk, True) else None,
            "may_end": keeps_score.get(each.pk),
        }
        for each in friends
    ]


def join(request: HttpRequest, code: str) -> HttpResponse:
    league, viewer = league_of_invite(code), viewer_of(request)
    if viewer and league.memberships.filter(player=viewer).exists():
        return redirect("league", league.pk)
    if viewer and request.method == "POST":
        try:
            return redirect("league", leagues.join(viewer, code).pk)
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return render(request, "leaderboards/join.html", {"league": league})
