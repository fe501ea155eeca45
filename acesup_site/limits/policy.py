"""Every rate limit of the site. Limits by address leave room for an office behind one."""

from typing import Literal, NamedTuple

MINUTE, HOUR = 60, 3600


class Limit(NamedTuple):
    name: str
    hits: int
    seconds: int
    # `player` falls back to the address for a visitor; `name` is the account being signed in to.
    per: Literal["address", "player", "name", "name and address"]


SIGN_IN = (
    Limit("sign-in", 10, 5 * MINUTE, "name and address"),
    Limit("sign-in", 600, HOUR, "address"),
    Limit("sign-in", 200, HOUR, "name"),
)
SIGN_UP = (Limit("sign-up", 200, HOUR, "address"),)
GUESTS = (Limit("guests", 500, HOUR, "address"),)
LOGS = (Limit("logs", 600, MINUTE, "player"),)
STARTS = (Limit("starts", 600, HOUR, "player"),)
CHECKS = (Limit("checks", 600, MINUTE, "address"),)
HINTS = (Limit("hints", 120, MINUTE, "player"),)
REVIEWS = (Limit("reviews", 120, MINUTE, "player"),)
DOWNLOADS = (Limit("downloads", 60, HOUR, "player"),)
ACCOUNT_CHANGES = (Limit("account", 30, HOUR, "player"),)
LEAGUE_CHANGES = (Limit("leagues", 60, HOUR, "player"),)
SCHEMA = (Limit("schema", 60, MINUTE, "address"),)
MAIL = (Limit("mail", 20, HOUR, "address"),)

# By method and route name.
LIMITS: dict[tuple[str, str], tuple[Limit, ...]] = {
    ("POST", "api-tokens"): SIGN_IN,
    ("POST", "sign-in"): SIGN_IN,
    ("POST", "admin:login"): SIGN_IN,
    ("POST", "api-players"): SIGN_UP,
    ("POST", "sign-up"): SIGN_UP,
    ("POST", "api-guests"): GUESTS,
    ("PUT", "api-moves"): LOGS,
    ("POST", "api-deal-games"): STARTS,
    ("POST", "api-games"): STARTS,
    ("POST", "api-branches"): STARTS,
    ("POST", "api-check"): CHECKS,
    ("POST", "logs"): STARTS,
    ("GET", "api-schema"): SCHEMA,
    ("GET", "api-hint"): HINTS,
    ("GET", "api-review"): REVIEWS,
    ("GET", "review"): REVIEWS,
    ("GET", "board-csv"): DOWNLOADS,
    ("GET", "league-csv"): DOWNLOADS,
    ("GET", "export"): DOWNLOADS,
    ("POST", "account"): ACCOUNT_CHANGES,
    ("POST", "new-token"): ACCOUNT_CHANGES,
    ("POST", "change-password"): ACCOUNT_CHANGES,
    ("POST", "change-email"): ACCOUNT_CHANGES,
    ("POST", "delete-account"): ACCOUNT_CHANGES,
    ("POST", "leagues"): LEAGUE_CHANGES,
    ("POST", "api-leagues"): LEAGUE_CHANGES,
    ("POST", "password_reset"): MAIL,
}
