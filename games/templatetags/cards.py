"""Template filters that name cards in the reader's language."""

from django import template

from games.card_names import card_label, card_name, rank_letter

register = template.Library()
register.filter(card_label)
register.filter(card_name)
register.filter(rank_letter)
