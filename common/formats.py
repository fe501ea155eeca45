"""Template filters that write dates, places and lists as the reader's language does."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.utils.dateformat import format as format_date
from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext, pgettext_lazy

register = template.Library()

_DATE_FORMATS = {
    # Translators: 26 Dec. The letters of a date format are those of Django's `date` filter.
    "short": pgettext_lazy("date format", "j M"),
    # Translators: 26 Dec 2026
    "short_year": pgettext_lazy("date format", "j M Y"),
    # Translators: Sat 26 Dec
    "short_weekday": pgettext_lazy("date format", "D j M"),
    # Translators: 26 December
    "long": pgettext_lazy("date format", "j F"),
    # Translators: 26 December 2026
    "long_year": pgettext_lazy("date format", "j F Y"),
    # Translators: Saturday 26 December
    "long_weekday": pgettext_lazy("date format", "l j F"),
    # Translators: December 2026
    "month": pgettext_lazy("date format", "F Y"),
}


@register.filter(expects_localtime=True)
def day(value: date | None, style: str = "long") -> str:
    """Write a date in one of the styles above, such as "26 Dec" for `short`."""
    return format_date(value, str(_DATE_FORMATS[style])) if value else ""


@register.filter
def until(first: date, last: date) -> str:
    """Write a range of days, such as "21 Dec – 27 Dec 2026", with its year once if it has one."""
    if first == last:
        return day(first, "short_year")
    if first.year != last.year:
        start, end = day(first, "short_year"), day(last, "short_year")
    else:
        # Translators: The date format of "21 Dec" in "21 Dec – 27 Dec 2026".
        start = format_date(first, pgettext("date format: start of a range", "j M"))
        # Translators: The date format of "27 Dec 2026" in "21 Dec – 27 Dec 2026".
        end = format_date(last, pgettext("date format: end of a range", "j M Y"))
    return gettext("%(first)s – %(last)s") % {"first": start, "last": end}


@register.filter
def place(rank: int) -> str:
    """Write a place on a leaderboard, such as "1st"."""
    match 0 if rank % 100 in (11, 12, 13) else rank % 10:
        case 1:
            # Translators: A place on a leaderboard: 1st, 21st, 101st, but not 11th.
            text = pgettext("place ending in 1", "%(number)sst")
        case 2:
            text = pgettext("place ending in 2", "%(number)snd")
        case 3:
            text = pgettext("place ending in 3", "%(number)srd")
        case _:
            text = pgettext("any other place", "%(number)sth")
    return text % {"number": number_format(rank, force_grouping=True)}


@register.filter
def listed(items: Iterable[object]) -> str:
    """Join items with the language's own comma."""
    return comma().join(map(str, items))


def comma() -> str:
    """Return what the reader's language puts between the items of a list."""
    return pgettext("between the items of a list", ", ")
