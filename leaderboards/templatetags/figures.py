"""Template filters that write figures as players read them."""

from django import template
from django.utils.formats import number_format

from leaderboards.wording import NO_FIGURE, accuracy_text

register = template.Library()
register.filter("accuracy", accuracy_text)


@register.filter
def skill(cards: float | None, decimals: int = 2) -> str:
    """Write a number of cards with its sign, or a dash if it is not measured yet."""
    if cards is None:
        return NO_FIGURE
    cards = round(cards, decimals)
    sign = "−" if cards < 0 else "+" if cards else ""
    return sign + number_format(f"{abs(cards):.{decimals}f}")
