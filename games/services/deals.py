"""Making daily deals. Making one twice gives the same deal, and only one is ever stored."""

import threading
from collections.abc import Iterator
from datetime import date

from django.conf import settings
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from games import days
from games.engine import RULE_SETS, Status, replay, write
from games.models import Deal
from games.selectors.deals import opened_deals

DAYS_READY = 7

_making_today = threading.Lock()


def make_missing_deals(first: date, count: int) -> Iterator[Deal]:
    for offset in range(count):
        day = first + offset * days.DAY
        if not Deal.objects.filter(date=day).exists():
            yield _make_deal(day)


def todays_deal() -> Deal:
    return opened_deal("today")


def opened_deal(written_day: str) -> Deal:
    """The deal of `today` or of a past date. Makes today's if no worker has."""
    try:
        day = days.read_day(written_day)
    except ValueError:
        raise NotFound(_("A day is written YYYY-MM-DD, or today.")) from None
    if deal := opened_deals().filter(date=day).first():
        return deal
    if day != days.today():
        raise NotFound(_("There is no deal for %(day)s.") % {"day": day})
    with _making_today:
        return Deal.objects.filter(date=day).first() or _make_deal(day)


def _make_deal(day: date) -> Deal:
    # Imported late: Numba is large and slow to load, and web processes rarely come here.
    from games.solver.choice import choose_deal

    rules = RULE_SETS[settings.ACESUP_RULES]
    chosen = choose_deal(settings.ACESUP_DEAL_SECRET, day, rules)
    if replay(chosen.deck, chosen.solution, rules).position.status is not Status.WON:
        raise RuntimeError(f"The solution chosen for {day} does not win.")
    made = {
        "rules": rules.name,
        "seed": chosen.seed,
        "deck": write(chosen.deck),
        "solution": write(chosen.solution),
        "difficulty": chosen.difficulty,
        "par": chosen.par,
    }
    return Deal.objects.get_or_create(date=day, defaults=made)[0]
