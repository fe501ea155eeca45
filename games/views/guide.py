"""The page that teaches the game, under the rules of the site's daily deal."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import RULE_SETS
from games.selectors.deals import SITE_SERIES


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {"rules": RULE_SETS[settings.ACESUP_RULES], "time_zone": SITE_SERIES.zone.key}
    return render(request, "games/how_to_play.html", context)
