from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def skill(cards: float | None, decimals: int = 2) -> str:
    """Signed. A dash until it is measured."""
    if cards is None:
        return "–"
    cards = round(cards, decimals)
    sign = "−" if cards < 0 else "+" if cards else ""
    return sign + number_format(f"{abs(cards):.{decimals}f}")
