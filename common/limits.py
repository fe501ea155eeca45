"""Rate limits, and those that views in several modules share. `policies.rate_limit` applies them.

Limits by address are high, since an office may share one.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

MINUTE, HOUR = 60, 3600


class Limit(NamedTuple):
    """At most `hits` requests from one caller in each window of `seconds`."""

    # Limits with the same name and `per` share one count.
    name: str
    # What is counted, in the plural: the API's refusal and its reference both quote it.
    counts: str
    hits: int
    seconds: int
    # `player` falls back to the address for a visitor; `name` is the account being signed in to.
    per: Literal["address", "player", "name", "name and address"]
    failures_only: bool = False
    # Only requests that are answered with 404 count, so the others cost no write.
    not_found_only: bool = False
    # Given a request that is over the limit, says whether to let it through all the same.
    unless: Callable[[Any], bool] | None = None

    @property
    def batch(self) -> int:
        """How many hits a process stores at once: 2% of the limit, but every wrong password."""
        return 1 if self.failures_only else max(1, self.hits // 50)


_WRONG = "wrong passwords"
SIGN_IN = (
    Limit("sign-in", _WRONG, 10, 5 * MINUTE, "name and address", failures_only=True),
    Limit("sign-in", _WRONG, 600, HOUR, "address", failures_only=True),
    Limit("sign-in", _WRONG, 200, HOUR, "name", failures_only=True),
    Limit("sign-ins", "sign-ins", 3000, HOUR, "address"),
)
SIGN_UP = Limit("sign-up", "sign-ups", 1000, HOUR, "address")
STARTS = Limit("starts", "new games and submitted logs", 600, HOUR, "player")
REVIEWS = Limit("reviews", "requests for reviews", 120, MINUTE, "player")
DOWNLOADS = Limit("downloads", "downloads", 60, HOUR, "player")
ACCOUNT_CHANGES = Limit("account", "account changes", 30, HOUR, "player")
LEAGUE_CHANGES = Limit("leagues", "new leagues", 60, HOUR, "player")
CHALLENGES = Limit("challenges", "changes to challenges", 120, HOUR, "player")
SEASON_CHANGES = Limit("seasons", "changes to seasons and chats", 120, HOUR, "player")
MAIL = Limit("mail", "reset mails", 20, HOUR, "address")
