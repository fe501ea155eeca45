from datetime import date

from django.db.models import QuerySet

from acesup_site.common.players import Player
from games import days
from games.models import Deal, Game, Kind


def opened_deals() -> QuerySet[Deal]:
    """The only deals that may be shown. Those of the coming days are stored, but secret."""
    return Deal.objects.filter(date__lte=days.today()).order_by("-date")


def deals_ready() -> int:
    return Deal.objects.filter(date__gte=days.today()).count()


def may_see_deck(deal: Deal, viewer: Player | None) -> bool:
    if deal.is_settled:
        return True
    first_tries = Game.objects.filter(deal=deal, kind=Kind.FIRST, finished_at__isnull=False)
    return viewer is not None and first_tries.filter(player=viewer).exists()


def deals_between(first: date, last: date) -> dict[date, Deal]:
    return {deal.date: deal for deal in opened_deals().filter(date__range=(first, last))}
