"""Template tags and filters for pictures of a table, the names of cards, and icons."""

from itertools import pairwise
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.formats import listed
from games.card_names import card_label, card_name, rank_letter

register = template.Library()
register.filter(card_label)
register.filter(card_name)
register.filter(rank_letter)


@register.inclusion_tag("games/picture.html")
def picture(piles: str, description: str) -> dict[str, Any]:
    """Draw a small table from text such as "7D* | 3S QD | | AS". A star highlights a card."""
    cards = [
        [
            {"rank": card[0].replace("T", "10"), "suit": card[1], "is_marked": "*" in card}
            for card in pile.split()
        ]
        for pile in piles.split("|")
    ]
    return {"piles": cards, "description": description}


@register.inclusion_tag("games/picture.html")
def compared_picture(piles: list[list[str]], other: list[list[str]]) -> dict[str, Any]:
    """Draw a small table, and highlight each card that is absent or lies elsewhere in `other`."""
    alike = {pair for pile in other for pair in pairwise(["", *pile])}
    written = [
        " ".join(card + "*" * ((under, card) not in alike) for under, card in pairwise(["", *pile]))
        for pile in piles
    ]
    return picture("|".join(written), describe_piles(piles))


def describe_piles(piles: list[list[str]]) -> str:
    spoken = [listed(map(card_name, pile)) or _("a gap") for pile in piles]
    # Translators: `piles` lists the cards of the four piles, for screen readers.
    return _("The piles, bottom card first: %(piles)s") % {"piles": "; ".join(spoken)}


@register.simple_tag
def icon(name: str) -> SafeString:
    """Draw one of the symbols in templates/site/web/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)
