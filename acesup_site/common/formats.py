"""Dates and ordinals as the reader's language writes them. Every template has these filters."""

from datetime import date

from django import template
from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext_lazy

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
