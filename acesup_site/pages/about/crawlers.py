"""What search engines are told: robots.txt and the sitemap."""

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from acesup_site.pages.about.context import OperatorTexts
from common.policies import open_to_strangers
from games.selectors.deals import opened_deals

# Below the site's root. These pages name players, or are of no use without a session.
_NOT_FOR_CRAWLERS = (
    *("account/", "admin/", "api/", "arena/runs/", "days/", "friends/", "games/"),
    *("leaderboard/", "leagues/", "players/", "seasons/"),
)
_TO_BE_FOUND = ("today", "how", "learn", "practice", "puzzles", "archive", "rooms", "developers")


@open_to_strangers
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Keep crawlers off players' pages, and off all of a private site.

    Links to challenges, rooms and leagues' invitations are let through, because chats obey this
    file when they fetch a preview. Those pages say `noindex` themselves.
    """
    root = reverse("today")
    lines = [f"Disallow: {root}"]
    if settings.ACESUP_ACCESS != "private":
        # Some crawlers obey the first line that matches, so the exception comes first.
        lines = [f"Allow: {root}leagues/join/"]
        lines += [f"Disallow: {root}{each}" for each in _NOT_FOR_CRAWLERS]
        lines += [f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}"]
    return HttpResponse("\n".join(["User-agent: *", *lines, ""]), content_type="text/plain")


class _Pages(Sitemap):  # type: ignore[type-arg]
    """The paths of the site's own pages and of past deals. The open deal is the front page."""

    def items(self) -> list[str]:
        names = [*_TO_BE_FOUND, "privacy", *(["about"] if OperatorTexts().texts.about else [])]
        past = opened_deals().filter(closes_at__lte=timezone.now()).values_list("date", flat=True)
        return [*map(reverse, names), *(reverse("deal", args=[day]) for day in past)]

    def location(self, item: str) -> str:
        return item


@open_to_strangers
@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if settings.ACESUP_ACCESS == "private":
        raise Http404
    return views.sitemap(request, {"pages": _Pages})
