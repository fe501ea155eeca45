from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from acesup_site.pages.about import privacy as statements
from acesup_site.pages.about.context import OperatorTexts
from common.policies import open_to_strangers

# Below the site's root. These pages name players, or are of no use without a session.
_NOT_FOR_CRAWLERS = (
    *("account/", "admin/", "api/", "arena/runs/", "days/", "friends/", "games/"),
    *("leaderboard/", "leagues/", "players/", "seasons/"),
)


@open_to_strangers
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": statements.stored(),
        "in_the_browser": statements.in_the_browser(),
        "recipients": statements.recipients(),
    }
    return render(request, "site/pages/about/privacy.html", context)


@open_to_strangers
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    if not OperatorTexts().texts.about:
        raise Http404
    return render(request, "site/pages/about/about.html")


@open_to_strangers
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Keep crawlers off players' pages, and off all of a private site.

    A challenge's link is not listed, because chats obey this file when they fetch a preview. That
    page says `noindex` itself.
    """
    closed = ("",) if settings.ACESUP_ACCESS == "private" else _NOT_FOR_CRAWLERS
    lines = ["User-agent: *", *(f"Disallow: {reverse('today')}{each}" for each in closed), ""]
    return HttpResponse("\n".join(lines), content_type="text/plain")
