"""A season's results as plain text for a chat. It has scores and links, and never a card."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common import formats
from leaderboards.seasons.cells import Place
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.standings import Line, can_catch_up, lines_of, places_of
from leaderboards.wording import NO_FIGURE


def total_text(season: Season, place: Place) -> str:
    return NO_FIGURE if place.score is None else season.ranked_by.text(place.score)


def standings_text(
    season: Season, site_url: str, rows: int = 20, places: Sequence[Place] | None = None
) -> str:
    """Write the standings, under the champions if there are any.

    Pass `places` if they are known.
    """
    playing = [each for each in places or places_of(season) if each.days and not each.is_withdrawn]
    lines = lines_of(season, playing[:rows], None)
    text = [f"{_inert(season.name)} · {_inert(season.league.name)}"]
    leaders = [each for each in playing if each.is_ranked and each.rank == 1]
    if season.finished_at and leaders:
        names = formats.listed(map(_name, lines[: len(leaders)]))
        text.append(f"🏆 {names}" + " …" * (len(leaders) > rows))
    text += _standings(
        season, lines, len(playing), lambda line: can_catch_up(season, line.place, line.record)
    )
    return "\n".join([*text, site_url + reverse("season", args=[season.pk])])


def day_text(season: Season, day: date, lines: Sequence[Line], site_url: str, rows: int) -> str:
    """Write a settled day's results, the standings after it, and a link to what comes next."""
    playing = [each for each in lines if not each.place.is_withdrawn]
    scores = [
        (cards, each) for each in playing if (cards := each.record.card.cleared.on(day)) is not None
    ]
    scores.sort(key=lambda score: -score[0])
    results = [f"{_name(line)}: {cards}" for cards, line in scores[:rows]]
    text = [f"{_inert(season.name)} · {formats.day(day, 'long_weekday')}"]
    text += (
        [_("Cards cleared"), *results, *_more(len(scores) - rows)]
        if scores
        else [_("Nobody played.")]
    )
    following = season.day_after(day)
    if playing:
        least_so_far = season.least_days_at_end - season.count_days_after(day)
        standings = _standings(
            season, playing[:rows], len(playing), lambda line: line.place.days >= least_so_far
        )
        text += ["", *standings]
    if following:
        address = reverse("season-deal", args=[season.pk, following])
        text += ["", f"{formats.day(following, 'long_weekday')}: {site_url}{address}"]
    elif not season.finished_at:
        text += ["", _("That was the last day. The title is final once the games are checked.")]
    return "\n".join(text)


def _standings(
    season: Season, lines: Sequence[Line], players: int, has_time: Callable[[Line], bool]
) -> list[str]:
    def written(line: Line) -> str:
        place = line.place
        entry = f"{_name(line)}: {total_text(season, place)}"
        if place.is_ranked:
            # Chats would renumber "1." as a list, ties and all.
            return f"#{place.rank} {entry}"
        if not has_time(line):
            # Translators: `entry` is a name and a total, such as "ada: 93%".
            return "– " + _("%(entry)s (too few days)") % {"entry": entry}
        short = ngettext(
            "%(entry)s (needs %(days)d more day)",
            "%(entry)s (needs %(days)d more days)",
            place.days_needed,
        )
        return "– " + short % {"entry": entry, "days": place.days_needed}

    heading = _("Standings · %(measure)s") % {"measure": season.ranked_by.label}
    return [heading, *map(written, lines), *_more(players - len(lines))]


def _more(count: int) -> list[str]:
    if count <= 0:
        return []
    # Translators: The last line of a list of players.
    return [ngettext("and %(count)d more", "and %(count)d more", count) % {"count": count}]


def _name(line: Line) -> str:
    return _inert(line.name or _("A former player"))


def _inert(text: str) -> str:
    """Add zero-width spaces that keep a name from being a mention or a link in any chat."""
    return re.sub(r"(@|<|\]|:(?=[/\w])|\.(?=\w))", "\\1\u200b", text)
