"""Figures as players read them, on pages and in chats."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.accuracy import accuracy

NO_FIGURE = "–"


def accuracy_text(skill: float | None) -> str:
    """Write one game's skill as an accuracy, such as "93%", or as a dash until it is measured."""
    return percent_text(accuracy(skill))


def percent_text(percent: float | None, decimals: int = 0) -> str:
    """Write a percentage, or a dash for None."""
    if percent is None:
        return NO_FIGURE
    number = number_format(percent, decimals) if decimals else round(percent)
    # Translators: A percentage, such as 93%. Write the sign twice, as it is here.
    return _("%(number)s%%") % {"number": number}


def number_text(number: int) -> str:
    """Write a whole number, with the reader's separator between thousands."""
    return str(number) if number < 1000 else number_format(number, force_grouping=True)
