"""Every route of the site, for the tests that walk them all."""

import re
from collections import defaultdict
from itertools import product

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="/"):
    """Yields each route's pattern, but for those of the admin site."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(entry, URLResolver):
            yield prefix + str(entry.pattern)
        elif entry.app_name != "admin":
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))


def addresses(**values):
    """Returns the addresses of every route, with each combination of its parameters' values."""
    usual = {
        "period": [*values["day"], "all"],
        "month": ["2026-03"],
        "username": ["ada"],
        "rules": ["standard"],
    }
    values, found = defaultdict(lambda: ["x"], usual | values), set()
    for route in routes():
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        template = re.sub(r"<.*?>", "{}", route)
        found |= {template.format(*each) for each in product(*(values[name] for name in names))}
    return found
