from django.urls import reverse

from games.models import Game


def table_url(game: Game) -> str:
    """Where a game's deal is played."""
    if game.deal is None:
        return reverse("numbered", args=[game.rules, game.number])
    return reverse("today") if game.deal.is_open else reverse("deal", args=[game.deal.date])
