from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def skill(cards: float | None) -> str:
    """Signed, to two decimals. A dash until it is measured."""
    if cards is None:
        return "–"
    return ("−" if cards < 0 else "+" if cards else "") + number_format(f"{abs(cards):.2f}")
