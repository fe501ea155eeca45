from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.inclusion_tag("games/picture.html")
def picture(piles: str, description: str) -> dict[str, Any]:
    """A small table, written as "7D* | 3S QD | | AS". A starred card is the one to look at."""
    cards = [
        [
            {"rank": card[0].replace("T", "10"), "suit": card[1], "is_marked": "*" in card}
            for card in pile.split()
        ]
        for pile in piles.split("|")
    ]
    return {"piles": cards, "description": description}


@register.simple_tag
def icon(name: str) -> SafeString:
    """A symbol from templates/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def preload_modules(names: str) -> SafeString:
    """Lets a first visit fetch all modules at once, not one level of imports at a time."""
    addresses = ([static(f"games/js/{name}.js")] for name in names.split())
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)


@register.filter
def signed(number: float) -> str:
    return f"{number:+.1f}".replace("-0.0", "+0.0").replace("-", "−")
