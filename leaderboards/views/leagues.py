"""The list of a player's leagues, and the page behind an invite link."""

from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy

from common.limits import LEAGUE_CHANGES
from common.pages import name_required, posted
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from leaderboards.selectors.leagues import (
    league_of_invite,
    newly_owned,
    summaries_of,
)
from leaderboards.services import leagues


class LeagueForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of a new league"), max_length=50)
    # The page carries the new league's id, so that sending it twice makes one league.
    id = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)


@rate_limit("POST", LEAGUE_CHANGES)
def my_leagues(request: HttpRequest) -> HttpResponseBase:
    """List a player's leagues. Someone with no name yet is shown what a league gives."""
    viewer = viewer_of(request)
    if request.method != "POST" and (viewer is None or viewer.is_guest):
        return render(request, "leaderboards/leagues.html")
    return _list_or_make(request)


@name_required
def _list_or_make(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), LeagueForm(posted(request))
    if form.is_valid():
        try:
            league = leagues.create_league(player, **form.cleaned_data)
            return redirect("league-members", league.pk)
        except ValidationError as error:
            form.add_error("name", error.messages[0])
    context = {"form": form, "leagues": summaries_of(player), "newly_owned": newly_owned(player)}
    return render(request, "leaderboards/leagues.html", context)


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
