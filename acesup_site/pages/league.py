"""A league's two pages, its boards and its members. Both also show the league's seasons."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.staff.scouting.suspects import suspects
from common.errors import NotFound
from common.pages import requested_page
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.text import is_id
from leaderboards.models import League
from leaderboards.seasons.chat.problems import explanation_of
from leaderboards.seasons.models import Webhook
from leaderboards.seasons.selectors.playing import seasons_to_play
from leaderboards.seasons.selectors.progress import awaiting_admission
from leaderboards.seasons.selectors.standings import champions_of
from leaderboards.seasons.services.finishing import load_seasons
from leaderboards.selectors.leagues import (
    heir_of,
    league_of_member,
    members_of,
    newly_owned,
    owner_id,
)
from leaderboards.services import leagues
from leaderboards.views.boards import board_context

_MEMBERS_PER_PAGE = 50
# One season can run while the one before is being checked, and the one before that has a champion.
_LATEST_SEASONS = 3


@require_safe
def board(request: HttpRequest, id: UUID, period: str = "today") -> HttpResponse:
    """Show one of the site's boards among a league's members."""
    league = league_of_member(id, viewer_of(request))
    viewer = player_of(request)
    context = board_context(request, period, league) | _shared_context(league, viewer)
    context["is_alone"] = not league.memberships.exclude(player=viewer).exists()
    return render(request, "site/pages/league.html", context)


def members(request: HttpRequest, id: UUID) -> HttpResponse:
    """List a league's members, with a form to leave it and, for its owner, to manage it."""
    try:
        league = league_of_member(id, viewer_of(request))
    except NotFound:
        # Only a member's form has `invite`, so the league is missing because the first of two
        # taps on Leave or Delete has worked.
        if "invite" in request.POST and request.POST.get("action") in ("leave", "delete"):
            return redirect("leagues")
        raise
    if request.method == "POST":
        return _handle_action(request, league)
    viewer = player_of(request)
    memberships = members_of(league, viewer)
    context = _shared_context(league, viewer) | {
        "league": league,
        "members": requested_page(request, memberships, _MEMBERS_PER_PAGE),
        "invite_url": request.build_absolute_uri(reverse("join-league", args=[league.invite_code])),
    }
    if context["is_owner"]:
        # With `?remove=`, the page asks the owner to confirm that member's removal.
        remove_id = request.GET.get("remove", "")
        others = memberships.filter(player__is_bot=False).exclude(player=viewer)
        names = others.values_list("pk", "player__username")
        context |= {
            "to_remove": memberships.filter(pk=remove_id).first() if is_id(remove_id) else None,
            "heir": heir_of(league, viewer),
            "suspects": suspects(league),
            # A template's loop over 500 members would cost more than the rest of the page.
            "new_owner_options": format_html_join("", '<option value="{}">{}</option>', names),
        }
    return render(request, "site/pages/members.html", context)


def _shared_context(league: League, viewer: Player) -> dict[str, Any]:
    """Gather what both pages show: the league's latest seasons, and notices for its owner."""
    owner = owner_id(league)
    is_owner = owner == viewer.pk
    latest = league.seasons.select_related("series").order_by("-created_at")[:_LATEST_SEASONS]
    seasons = load_seasons(latest)
    unfinished = [each for each in seasons if not each.finished_at]
    shown = unfinished + [each for each in seasons if each.finished_at][:1]
    champions = champions_of(shown, viewer)
    current = next((each for each in unfinished if not each.is_over), None)
    disabled_webhook = is_owner and Webhook.objects.filter(league=league, is_off=True).first()
    context: dict[str, Any] = {
        "owner_id": owner,
        "is_owner": is_owner,
        "is_new_owner": is_owner and newly_owned(viewer).filter(pk=league.pk).exists(),
        "chat_problem": disabled_webhook and explanation_of(disabled_webhook.problem),
        "seasons": [(each, champions[each.pk]) for each in shown],
        "current_season": current,
    }
    if current and current.sealed:
        latecomers = awaiting_admission(current)
        context |= {
            "has_deal_to_play": current in seasons_to_play(viewer),
            "is_waiting": latecomers.filter(player=viewer).exists(),
            "waiting": is_owner and latecomers.count(),
        }
    return context


def _handle_action(request: HttpRequest, league: League) -> HttpResponse:
    """Do what the pressed button says. Its value is a verb, and for `remove` a membership's id."""
    player = player_of(request)
    match request.POST.get("action", "").split():
        case ["renew"]:
            leagues.renew_invite(league, player, request.POST.get("invite"))
            messages.success(request, _("The old link no longer works."))
        case ["share"]:
            leagues.share_board(league, player)
            return redirect(reverse("league-members", args=[league.pk], fragment="sharing"))
        case ["withdraw"]:
            leagues.withdraw_board(league, player)
            messages.success(request, _("The link no longer works."))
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
