"""The stored counts, for the admin site's first page and for Prometheus."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import IntegerField
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from acesup_site.staff.dashboard.models import DayCount
from acesup_site.staff.dashboard.tasks import DAYS_SHOWN
from acesup_site.staff.moderation.selectors import open_case_count
from games.selectors.deals import opened_deals

_COUNTS = [field for field in DayCount._meta.fields if isinstance(field, IntegerField)]


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.part / self.whole) if self.whole else None


def recent_days() -> list[DayCount]:
    """The counts of the last 30 days, newest first."""
    deals = list(opened_deals().values_list("pk", flat=True)[:DAYS_SHOWN])
    return list(
        DayCount.objects.filter(deal__in=deals).select_related("deal").order_by("-deal__date")
    )


def shares_of(days: Sequence[DayCount]) -> dict[str, Share]:
    """The shares who finished and who came back, over the days counted since that was known."""

    def share(name: str, part: str, whole: str) -> Share:
        known = [each for each in days if name in each.known]
        return Share(*(sum(getattr(each, field) for each in known) for field in (part, whole)))

    return {
        "finished": share("finished", "finishers", "players"),
        "back_next_day": share("back_next_day", "back_next_day", "newcomers"),
        "back_next_week": share("back_next_week", "back_next_week", "newcomers"),
    }


class DayCollector(Collector):
    """Gives the counts to Prometheus. A day is labelled by its age, so that the series stay few."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        meaning = "Names and games with an open report."
        yield GaugeMetricFamily("acesup_reports_open", meaning, open_case_count())
        days = recent_days()
        for field in _COUNTS:
            name, meaning = field.name, str(field.help_text)
            gauge = GaugeMetricFamily(f"acesup_day_{name}", meaning, labels=["days_ago"])
            for each in days:
                days_ago = (days[0].deal.date - each.deal.date).days
                gauge.add_metric([str(days_ago)], getattr(each, name))
            yield gauge
