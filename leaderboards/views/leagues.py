from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from acesup_site.common.pages import name_required, posted
from acesup_site.common.players import player_of, viewer_of
from acesup_site.common.text import is_id
from leaderboards.models import League
from leaderboards.selectors.leagues import (
    league_of_invite,
    league_of_member,
    leagues_of,
    members_of,
    owner_id,
)
from leaderboards.services import leagues


class LeagueForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of a new league"), max_length=50)


@name_required
def my_leagues(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), LeagueForm(posted(request))
    if form.is_valid():
        try:
            league = leagues.create_league(player, form.cleaned_data["name"])
            return redirect("league-members", league.pk)
        except ValidationError as error:
            form.add_error("name", error.messages[0])
    context = {"form": form, "leagues": leagues_of(player)}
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


def members(request: HttpRequest, id: UUID) -> HttpResponse:
    league = league_of_member(id, viewer_of(request))
    if request.method == "POST":
        return _change(request, league)
    shown, owner = members_of(league, player_of(request)), owner_id(league)
    asked = request.GET.get("remove") if owner == request.user.pk else None
    context = {
        "league": league,
        "members": shown,
        "owner_id": owner,
        "to_remove": next((each for each in shown if str(each.pk) == asked), None),
        "invite_url": request.build_absolute_uri(reverse("join-league", args=[league.invite_code])),
    }
    return render(request, "leaderboards/members.html", context)


def _change(request: HttpRequest, league: League) -> HttpResponse:
    player = player_of(request)
    match request.POST.get("action", "").split():
        case ["renew"]:
            leagues.renew_invite(league, player)
            messages.success(request, _("The old link no longer works."))
        case ["remove", member] if is_id(member):
            leagues.remove_member(league, player, int(member))
            messages.success(request, _("Removed. Renew the link to keep them from rejoining."))
        case ["hand-over"] if is_id(member := request.POST.get("member", "")):
            try:
                leagues.hand_over(league, player, int(member))
                messages.success(request, _("The league has a new owner."))
            except ValidationError as error:
                messages.error(request, error.messages[0])
        case ["leave"]:
            leagues.leave(league, player)
            messages.success(request, _("You have left %(name)s.") % {"name": league})
            return redirect("leagues")
        case ["delete"]:
            leagues.delete_league(league, player)
            messages.success(request, _("%(name)s is deleted.") % {"name": league})
            return redirect("leagues")
        case _:
            raise BadRequest
    return redirect("league-members", league.pk)
