"""The threads of a web process. Slow routes have their own, so that they cannot delay play."""

from concurrent.futures import ThreadPoolExecutor

MAIN_POOL = ThreadPoolExecutor(4, "request")

# Each kind has its own pool, so that a sign-on provider that hangs does not also stop downloads.
# Work in Python holds the interpreter's lock, so a second thread would only slow the others.
_SLOW_ROUTES: dict[ThreadPoolExecutor, dict[str, tuple[str, ...]]] = {
    ThreadPoolExecutor(4, "sign-on"): {
        "GET": ("sso", "sso-callback"),
    },
    ThreadPoolExecutor(1, "password"): {
        "POST": (
            *("sign-in", "sign-up", "invitation", "admin:login", "sso-connect", "sso-disconnect"),
            *("change-password", "change-email", "confirm-email", "become-bot", "delete-account"),
            *("password_reset_confirm", "api-tokens", "api-players", "api-become-bot"),
        ),
    },
    ThreadPoolExecutor(1, "long work"): {
        "GET": ("board-csv", "league-csv", "season-csv", "export", "api-schema"),
        "POST": ("api-runs",),
        "PUT": ("api-round",),
    },
}

# By method and route name.
SLOW_POOLS = {
    (method, route): pool
    for pool, by_method in _SLOW_ROUTES.items()
    for method, routes in by_method.items()
    for route in routes
}


def pool_for(method: str, route: str) -> ThreadPoolExecutor:
    return SLOW_POOLS.get(("GET" if method == "HEAD" else method, route), MAIN_POOL)
