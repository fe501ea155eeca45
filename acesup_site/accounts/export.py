"""Exports all that the site holds about a player, except password and token hashes, as JSON."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q

from acesup_site.accounts.selectors import tokens_of
from acesup_site.reminders.selectors import exported_reminders
from acesup_site.staff.moderation.selectors import exported_actions, exported_reports
from common.batches import read_each
from common.players.models import Player
from games.arena.selectors import exported_entries
from games.puzzles.selectors import exported_attempts, exported_mistakes, exported_rating
from games.selectors.games import games_of
from leaderboards.awards.selectors import exported_awards, exported_streaks
from leaderboards.challenges.selectors import exported_challenges
from leaderboards.rooms.selectors import exported_rooms
from leaderboards.seasons.selectors.export import exported_seasons
from leaderboards.selectors.leagues import leagues_of

Rows = Iterable[Any]

_ROWS_AT_ONCE = 200
_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def _tokens(player: Player) -> Rows:
    for token in tokens_of(player):
        yield {"starts_with": token.token_key[:8], "created_at": token.created}


def _identities(player: Player) -> Rows:
    return player.identities.values("issuer", "subject")


def _devices(player: Player) -> Rows:
    for session in read_each(player.sessions.all(), _ROWS_AT_ONCE):
        yield {"name": session.device, "last_used_at": session.last_used_at}


def _device_codes(player: Player) -> Rows:
    return player.device_codes.values("expires_at", "used_at")


def _leagues(player: Player) -> Rows:
    return leagues_of(player).values("id", "name", board_is_shared=Q(board_code__isnull=False))


def _games(player: Player) -> Rows:
    """Yield the games, the newest first, reading each batch with a query of its own."""
    fields = ("id", "number", "rules", "kind", "status", "cleared", "skill", "voided")
    games = (
        games_of(player)
        .order_by("-started_at", "-id")
        .values(
            *fields,
            "started_at",
            "finished_at",
            "moves",
            date=F("deal__date"),
            series=F("deal__series"),
        )
    )
    remaining = games
    while batch := list(remaining[:_ROWS_AT_ONCE]):
        started_at, last_id = batch[-1]["started_at"], batch[-1]["id"]
        older = games.filter(started_at__lte=started_at)
        remaining = older.exclude(started_at=started_at, id__gte=last_id)
        for game in batch:
            yield {**game, "moves": game["moves"].split()}


# A feature that stores more about a player adds a section here. A section that can be long must
# yield its rows, so that the export never holds them all in memory. It must not use
# `iterator()`, because the database connection may be closed between two parts of a download.
SECTIONS: dict[str, Callable[[Player], Rows]] = {
    "tokens": _tokens,
    "identities": _identities,
    "devices": _devices,
    "device_codes": _device_codes,
    "reminders": exported_reminders,
    "leagues": _leagues,
    "puzzle_rating": exported_rating,
    "puzzle_attempts": exported_attempts,
    "own_puzzles": exported_mistakes,
    "seasons": exported_seasons,
    "awards": exported_awards,
    "ended_streak": exported_streaks,
    "arena": exported_entries,
    "challenges": exported_challenges,
    "rooms": exported_rooms,
    "reports": exported_reports,
    "moderation": exported_actions,
    "games": _games,
}


def export_json(player: Player) -> Iterator[str]:
    """Yield the text of one JSON object, with a line for each row of each section."""
    profile = {
        "username": player.username,
        "email": player.email,
        "email_confirmed": player.is_email_confirmed,
        "email_to_confirm": player.new_email,
        "bot": player.is_bot,
        "hidden": player.is_hidden,
        "joined_at": player.date_joined,
        "last_signed_in_at": player.last_login,
    }
    yield _encode(profile).removesuffix("}")
    for name, section in SECTIONS.items():
        yield f",\n{_encode(name)}: ["
        lines, separator = map(_encode, section(player)), "\n"
        while batch := list(islice(lines, _ROWS_AT_ONCE)):
            yield separator + ",\n".join(batch)
            separator = ",\n"
        yield "]"
    yield "}\n"
