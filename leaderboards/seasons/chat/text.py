"""A season's results as plain text for a chat. It has scores and links, and never a card."""

import re
from collections.abc import Sequence
from datetime import date

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leaderboards.seasons.cells import Place
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.standings import Line, lines_of, places_of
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
        names = ", ".join(map(_name, lines[: len(leaders)]))
        text.append(f"🏆 {names}" + " …" * (len(leaders) > rows))
    text += _standings(season, lines, len(playing), is_final=season.is_over)
    return "\n".join([*text, site_url + reverse("season", args=[season.pk])])


def day_text(season: Season, day: date, lines: Sequence[Line], site_url: str, rows: int) -> str:
    """Write a settled day's results, the standings after it, and a link to what comes next."""
    playing = [each for each in lines if not each.place.is_withdrawn]
    scores = [
        (cards, each) for each in playing if (cards := each.record.card.cleared.on(day)) is not None
    ]
    scores.sort(key=lambda score: -score[0])
    results = [f"{_name(line)}: {cards}" for cards, line in scores[:rows]]
    text = [f"{_inert(season.name)} · {date_format(day, 'l j F')}"]
    text += (
        [_("Cards cleared"), *results, *_more(len(scores) - rows)]
        if scores
        else [_("Nobody played.")]
    )
    following = season.day_after(day)
    if playing:
        text += ["", *_standings(season, playing[:rows], len(playing), is_final=not following)]
    if following:
        address = reverse("season-deal", args=[season.pk, following])
        text += ["", f"{date_format(following, 'l j F')}: {site_url}{address}"]
    elif not season.finished_at:
        text += ["", _("That was the last day. The title is final once the games are checked.")]
    return "\n".join(text)


def _standings(season: Season, lines: Sequence[Line], players: int, *, is_final: bool) -> list[str]:
    def written(line: Line) -> str:
        place = line.place
        entry = f"{_name(line)}: {total_text(season, place)}"
        if place.is_ranked:
            # Chats would renumber "1." as a list, ties and all.
            return f"#{place.rank} {entry}"
        needed = place.days_needed
        short = ngettext("needs %(days)d more day", "needs %(days)d more days", needed)
        return f"– {entry} ({_('too few days') if is_final else short % {'days': needed}})"

    heading = _("Standings · %(measure)s") % {"measure": season.ranked_by.label}
    return [heading, *map(written, lines), *_more(players - len(lines))]


def _more(count: int) -> list[str]:
    return [_("and %(count)d more") % {"count": count}] if count > 0 else []


def _name(line: Line) -> str:
    return _inert(line.name or _("A former player"))


def _inert(text: str) -> str:
    """Add zero-width spaces that keep a name from being a mention or a link in any chat."""
    return re.sub(r"(@|<|\]|:(?=[/\w])|\.(?=\w))", "\\1\u200b", text)
