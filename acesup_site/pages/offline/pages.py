"""The pages that a browser stores for offline use, and the list of the files that they need.

They are made for a visitor, whoever asks, and none shows a daily deal. So a stored page cannot be
out of date tomorrow, or show one account's data to the next.
"""

import re
from copy import copy
from html import unescape
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import get_script_prefix, resolve, reverse
from django.utils.translation import get_language

from acesup_site.pages.offline.versions import site_version
from games.engine import RULE_SETS
from games.models.deal import Difficulty
from games.practice_deals import offered_deals
from games.views.practice import usual_rules
from games.views.table import numbered_context

_ROUTES = ("practice", "learn", "how", "puzzles")
# The service worker replaces this number with that of the deal that is asked for.
_BLANK = 918273645546372
# Scripts import these later, so no page names them.
_LATE_FILES = ("games/js/site/background.js",)


def stored_pages(request: HttpRequest) -> dict[str, Any]:
    """Return what the service worker stores, in the active language. See `Stored` in worker.js."""
    pages = {_within_site(reverse(name)): _page(request, reverse(name)) for name in _ROUTES}
    tables = {rules: _table(request, rules) for rules in RULE_SETS}
    visit = _visit(request, reverse("today"))
    no_connection = render_to_string("site/pages/offline/no_connection.html", request=visit)
    refused = f"{_BLANK}xx"
    bad_number = _page(request, reverse("practice"), f"number={refused}")
    return {
        "version": site_version(),
        "language": get_language(),
        "policy": settings.ACESUP_CONTENT_POLICY,
        "pages": pages,
        "tables": tables,
        "badNumber": bad_number.replace(refused, str(_BLANK)),
        "noConnection": no_connection,
        "blank": str(_BLANK),
        "numbers": {rules: _numbers_by_grade(rules) for rules in RULE_SETS},
        "usualRules": usual_rules(),
        "files": _files_of("".join([*pages.values(), *tables.values(), no_connection])),
    }


def _visit(request: HttpRequest, path: str, query: str = "") -> HttpRequest:
    """Return a copy of a request, as a visitor with no messages would make it for another page."""
    visit: Any = copy(request)
    visit.path, visit.path_info = path, f"/{_within_site(path)}"
    visit.resolver_match = resolve(visit.path_info)
    visit.GET, visit.user, visit._messages = QueryDict(query), AnonymousUser(), []
    visit.is_stored = True
    return visit  # type: ignore[no-any-return]


def _page(request: HttpRequest, path: str, query: str = "") -> str:
    visit = _visit(request, path, query)
    return str(resolve(visit.path_info).func(visit).text)


def _table(request: HttpRequest, rules: str) -> str:
    visit = _visit(request, reverse("numbered", args=[rules, _BLANK]))
    context = numbered_context(visit, rules, _BLANK) | {"is_newcomer": False}
    return render_to_string("games/table.html", context, visit)


def _numbers_by_grade(rules: str) -> dict[str, list[int]]:
    return {
        grade: [deal.number for deal in offered_deals(grade, rules)] for grade in Difficulty.values
    }


def _files_of(html: str) -> list[str]:
    """List the scripts, style sheets, pictures and catalogue that some pages load."""
    linked = map(unescape, re.findall(r'\b(?:href|src)="([^"#]+)', html))
    files = {
        each for each in linked if each.startswith((settings.STATIC_URL, reverse("catalogue")))
    }
    return sorted(files | set(map(static, _LATE_FILES)))


def _within_site(path: str) -> str:
    return path.removeprefix(get_script_prefix())
