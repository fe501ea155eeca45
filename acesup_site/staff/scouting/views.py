"""The pages that show signs of scouting to an operator or a league's owner. They only read."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.staff.scouting.suspects import DAYS_WEIGHED, suspects
from common.errors import NotFound
from common.players.selectors import viewer_of
from leaderboards.models import League
from leaderboards.selectors.leagues import league_of_owner


@require_safe
def on_the_site(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.view_game"):
        raise NotFound(_("This page is for the site's operators."), sign_in=True)
    return _page(request, None)


@require_safe
def in_a_league(request: HttpRequest, id: UUID) -> HttpResponse:
    return _page(request, league_of_owner(id, viewer_of(request)))


def _page(request: HttpRequest, league: League | None) -> HttpResponse:
    context = {"league": league, "suspects": suspects(league), "days": DAYS_WEIGHED}
    return render(request, "site/staff/scouting/suspects.html", context)
