"""A season as text for a chat, and as the body of a post to Slack or Discord."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from html import escape
from typing import Any
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leaderboards.seasons.models import Measure, Season
from leaderboards.seasons.selectors import Place
from leaderboards.seasons.standings import State
from leaderboards.templatetags.figures import skill

# Discord's, in UTF-16 units. Slack and Mattermost take more.
LONGEST_POST = 2000
_MOST_LISTED = 10


def total_in_words(season: Season, total: float | None) -> str:
    return skill(total) if season.measure == Measure.SKILL else str(total)


def standings_text(season: Season, places: Sequence[Place], site_url: str, rows: int = 20) -> str:
    lines = [f"{_inert(season.name)} · {_inert(season.league.name)}"]
    if season.finished_at and (leaders := [each for each in places if each.standing.leads]):
        names = ", ".join(_name(each) for each in leaders[:rows])
        lines.append(f"🏆 {names}" + " …" * (len(leaders) > rows))
    address = site_url + reverse("season", args=[season.pk])
    return "\n".join([*lines, *_standings(season, places, rows), address])


def day_text(season: Season, day: date, places: Sequence[Place], site_url: str, rows: int) -> str:
    """Of a settled day, and with scores only: nothing in it spoils a deal."""
    scores = [
        (cell.cleared or 0, each)
        for each in places
        if (cell := each.standing.cells.get(day)) and cell.state in (State.COUNTED, State.DROPPED)
    ]
    scores.sort(key=lambda score: -score[0])
    results = [f"{_name(each)}: {cleared}" for cleared, each in scores]
    lines = [f"{_inert(season.name)} · {date_format(day, 'l j F')}"]
    lines += _shortened(results, rows) or [_("Nobody played.")]
    if places:
        lines += ["", _("Standings"), *_standings(season, places, rows)]
    if following := next((each for each in season.days if each > day), None):
        address = reverse("season-deal", args=[season.pk, following])
        lines += ["", f"{date_format(following, 'l j F')}: {site_url}{address}"]
    return "\n".join(lines)


def post_body(url: str, write: Callable[[int], str]) -> dict[str, Any]:
    """`write` gives the text with up to so many rows in each list. It gets as many as fit."""
    is_discord = urlsplit(url).path.startswith("/api/")
    protect = _as_discord_text if is_discord else lambda text: escape(text, quote=False)
    for rows in range(_MOST_LISTED, 0, -1):
        text = protect(write(rows))
        if len(text.encode("utf-16-le")) <= 2 * LONGEST_POST:
            break
    if is_discord:
        # The flag is SUPPRESS_EMBEDS.
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}
    return {"text": text, "mrkdwn": False, "unfurl_links": False}


def _standings(season: Season, places: Sequence[Place], rows: int) -> list[str]:
    # Not "1.", which chats renumber as a list, ties and all.
    lines = [
        f"#{each.standing.rank} {_name(each)}: {total_in_words(season, each.standing.total)}"
        for each in places
        if each.standing.days and not each.standing.days_needed
    ]
    return _shortened(lines, rows)


def _shortened(lines: list[str], rows: int) -> list[str]:
    more = [_("and %(count)d more") % {"count": len(lines) - rows}] if len(lines) > rows else []
    return lines[:rows] + more


def _name(place: Place) -> str:
    return _inert(place.name or _("A former player"))


def _inert(text: str) -> str:
    """A zero-width space keeps a name from being a mention or a link, wherever it is pasted."""
    return re.sub(r"(@|<|\]|:(?=/)|\.(?=\w))", "\\1\u200b", text)


def _as_discord_text(text: str) -> str:
    """Markdown is escaped. Only our own addresses have `://`, and they are left whole."""
    return re.sub(
        r"(https?://\S+)|([\\*_~`|>\[]|^[-+]|^#(?!\d))",
        lambda found: found[1] or f"\\{found[2]}",
        text,
        flags=re.MULTILINE,
    )
