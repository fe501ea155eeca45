"""A season's results as plain text for a chat. It has scores and links, and never a card."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import formats
from games.wording import NO_FIGURE
from leaderboards.seasons.cells import SeasonRow
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.standings import can_catch_up, standings_of, with_details


def total_text(season: Season, row: SeasonRow) -> str:
    return NO_FIGURE if row.score is None else season.ranked_by.text(row.score)


def standings_text(
    season: Season, site_url: str, most: int = 20, rows: Sequence[SeasonRow] | None = None
) -> str:
    """Write the standings, under the champions if there are any.

    Pass `rows` if they are known.
    """
    playing = [each for each in rows or standings_of(season) if each.days and not each.is_withdrawn]
    rows = with_details(season, playing[:most], None)
    text = [f"{_inert(season.name)} · {_inert(season.league.name)}"]
    leaders = [each for each in playing if each.is_ranked and each.rank == 1]
    if season.finished_at and leaders:
        names = formats.listed(map(_name, rows[: len(leaders)]))
        text.append(f"🏆 {names}" + " …" * (len(leaders) > most))
    text += _standings(
        season, rows, len(playing), lambda row: can_catch_up(season, row, row.record)
    )
    return "\n".join([*text, site_url + reverse("season", args=[season.pk])])


def day_text(season: Season, day: date, rows: Sequence[SeasonRow], site_url: str, most: int) -> str:
    """Write a settled day's results, the standings after it, and a link to what comes next."""
    playing = [each for each in rows if not each.is_withdrawn]
    scores = [
        (cards, each) for each in playing if (cards := each.record.card.cleared.on(day)) is not None
    ]
    scores.sort(key=lambda score: -score[0])
    results = [f"{_name(row)}: {cards}" for cards, row in scores[:most]]
    text = [f"{_inert(season.name)} · {formats.day(day, 'long_weekday')}"]
    text += (
        [_("Cards cleared"), *results, *_more(len(scores) - most)]
        if scores
        else [_("Nobody played.")]
    )
    following = season.day_after(day)
    if playing:
        least_so_far = season.least_days_at_end - season.count_days_after(day)
        standings = _standings(
            season, playing[:most], len(playing), lambda row: row.days >= least_so_far
        )
        text += ["", *standings]
    if following:
        address = reverse("season-deal", args=[season.pk, following])
        text += ["", f"{formats.day(following, 'long_weekday')}: {site_url}{address}"]
    elif not season.finished_at:
        text += ["", _("That was the last day. The title is final once the games are checked.")]
    return "\n".join(text)


def _standings(
    season: Season, rows: Sequence[SeasonRow], players: int, has_time: Callable[[SeasonRow], bool]
) -> list[str]:
    def written(row: SeasonRow) -> str:
        entry = f"{_name(row)}: {total_text(season, row)}"
        if row.is_ranked:
            # Chats would renumber "1." as a list, ties and all.
            return f"#{row.rank} {entry}"
        if not has_time(row):
            # Translators: `entry` is a name and a total, such as "ada: 93%".
            return "– " + _("%(entry)s (too few days)") % {"entry": entry}
        short = ngettext(
            "%(entry)s (needs %(days)d more day)",
            "%(entry)s (needs %(days)d more days)",
            row.days_needed,
        )
        return "– " + short % {"entry": entry, "days": row.days_needed}

    heading = _("Standings · %(measure)s") % {"measure": season.ranked_by.label}
    return [heading, *map(written, rows), *_more(players - len(rows))]


def _more(count: int) -> list[str]:
    if count <= 0:
        return []
    # Translators: The last line of a list of players.
    return [ngettext("and %(count)d more", "and %(count)d more", count) % {"count": count}]


def _name(row: SeasonRow) -> str:
    return _inert(row.name or _("A former player"))


def _inert(text: str) -> str:
    """Add zero-width spaces that keep a name from being a mention or a link in any chat."""
    return re.sub(r"(@|<|\]|:(?=[/\w])|\.(?=\w))", "\\1\u200b", text)
