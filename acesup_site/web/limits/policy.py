"""Every rate limit of the site. Those by address are high, since an office may share one."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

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
DEVICE_CODES = (
    Limit("device-codes", "wrong codes", 20, 5 * MINUTE, "address", failures_only=True),
)
SIGN_UP = (Limit("sign-up", "sign-ups", 1000, HOUR, "address"),)
SIGN_ONS = (Limit("sign-ons", "sign-ins", 3000, HOUR, "address"),)
GUESTS = (Limit("guests", "new guests", 2000, HOUR, "address"),)
LOGS = (Limit("logs", "saves", 600, MINUTE, "player"),)
STARTS = (Limit("starts", "new games and submitted logs", 600, HOUR, "player"),)
CHECKS = (Limit("checks", "checks", 600, MINUTE, "address"),)
HINTS = (Limit("hints", "requests for hints", 120, MINUTE, "player"),)
REVIEWS = (Limit("reviews", "requests for reviews", 120, MINUTE, "player"),)
PUZZLES = (Limit("puzzles", "requests for puzzles", 300, MINUTE, "player"),)
ATTEMPTS = (Limit("attempts", "attempts at puzzles", 600, HOUR, "player"),)
LISTS = (Limit("lists", "requests for lists of games", 120, MINUTE, "player"),)
DOWNLOADS = (Limit("downloads", "downloads", 60, HOUR, "player"),)
ACCOUNT_CHANGES = (Limit("account", "account changes", 30, HOUR, "player"),)
LEAGUE_CHANGES = (Limit("leagues", "new leagues", 60, HOUR, "player"),)
CHALLENGES = (Limit("challenges", "changes to challenges", 120, HOUR, "player"),)
REPORTS = (Limit("reports", "reports", 10, HOUR, "player"),)
SEASON_CHANGES = (Limit("seasons", "changes to seasons and chats", 120, HOUR, "player"),)
RUNS = (
    Limit("runs", "new runs", 12, HOUR, "player"),
    Limit("runs", "new runs", 60, HOUR, "address"),
)
ROUNDS = (Limit("rounds", "rounds of runs", 120, MINUTE, "player"),)
RUN_READS = (Limit("run-reads", "requests for runs", 300, MINUTE, "player"),)
SCHEMA = (Limit("schema", "requests for the schema", 60, MINUTE, "address"),)
STORED_PAGES = (Limit("stored-pages", "downloads", 120, MINUTE, "address"),)
MAIL = (Limit("mail", "reset mails", 20, HOUR, "address"),)

# By method and route name.
LIMITS: dict[tuple[str, str], tuple[Limit, ...]] = {
    ("POST", "api-tokens"): SIGN_IN,
    ("POST", "sign-in"): SIGN_IN,
    ("POST", "admin:login"): SIGN_IN,
    ("POST", "api-players"): SIGN_UP,
    ("POST", "sign-up"): SIGN_UP,
    ("POST", "invitation"): SIGN_UP,
    ("POST", "sso-name"): SIGN_UP,
    ("POST", "sso-connect"): SIGN_IN,
    ("GET", "sso"): SIGN_ONS,
    ("GET", "sso-callback"): SIGN_ONS,
    ("POST", "sso-disconnect"): ACCOUNT_CHANGES,
    ("POST", "link-device"): DEVICE_CODES,
    ("POST", "new-device-code"): ACCOUNT_CHANGES,
    ("POST", "api-device-codes"): ACCOUNT_CHANGES,
    ("POST", "api-guests"): GUESTS,
    ("PUT", "api-moves"): LOGS,
    ("POST", "api-deal-games"): STARTS,
    ("POST", "api-games"): STARTS,
    ("POST", "api-branches"): STARTS,
    ("POST", "api-check"): CHECKS,
    ("POST", "logs"): STARTS,
    ("GET", "api-schema"): SCHEMA,
    ("GET", "stored-pages"): STORED_PAGES,
    ("GET", "api-hint"): HINTS,
    ("GET", "api-review"): REVIEWS,
    ("GET", "review"): REVIEWS,
    ("GET", "practise"): REVIEWS,
    ("GET", "api-puzzles"): PUZZLES,
    ("POST", "api-puzzle-attempts"): ATTEMPTS,
    ("GET", "api-games"): LISTS,
    ("GET", "board-csv"): DOWNLOADS,
    ("GET", "league-csv"): DOWNLOADS,
    ("GET", "export"): DOWNLOADS,
    ("POST", "account"): ACCOUNT_CHANGES,
    ("POST", "reminder"): ACCOUNT_CHANGES,
    ("POST", "new-token"): ACCOUNT_CHANGES,
    ("POST", "change-password"): ACCOUNT_CHANGES,
    ("POST", "change-email"): (*ACCOUNT_CHANGES, *MAIL),
    ("POST", "confirm-email"): ACCOUNT_CHANGES,
    ("POST", "delete-account"): ACCOUNT_CHANGES,
    ("POST", "become-bot"): ACCOUNT_CHANGES,
    ("POST", "api-become-bot"): ACCOUNT_CHANGES,
    ("POST", "leagues"): LEAGUE_CHANGES,
    ("POST", "api-leagues"): LEAGUE_CHANGES,
    ("POST", "api-challenge"): CHALLENGES,
    ("DELETE", "api-challenge"): CHALLENGES,
    ("POST", "report-player"): REPORTS,
    ("POST", "report-game"): REPORTS,
    ("POST", "friends"): CHALLENGES,
    ("POST", "api-season-games"): STARTS,
    ("GET", "season-csv"): DOWNLOADS,
    ("POST", "api-seasons"): SEASON_CHANGES,
    ("POST", "new-season"): SEASON_CHANGES,
    ("POST", "change-season"): SEASON_CHANGES,
    ("POST", "league-chat"): SEASON_CHANGES,
    ("POST", "api-runs"): RUNS,
    ("GET", "api-runs"): RUN_READS,
    ("GET", "api-run"): RUN_READS,
    ("PUT", "api-round"): ROUNDS,
    ("POST", "password_reset"): MAIL,
}

SCOPES = {
    "address": "from one address",
    "player": "by one player",
    "name": "for one name",
    "name and address": "for one name from one address",
}

# What a page says of the limits that a person can meet by hand, by the limit's name.
PAGE_REFUSALS = {
    "sign-in": _("Too many wrong passwords have been tried."),
    "device-codes": _("Too many wrong codes have been tried."),
    "sign-up": _("Too many people have signed up from your network."),
    "mail": _("Too many reset mails have been asked for."),
    "account": _("You have made too many changes to your account."),
    "reports": _("You have sent too many reports."),
    "downloads": _("You have made too many downloads."),
}
