"""The admin site's first page."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.operations import health
from acesup_site.staff.dashboard.models import DayCount
from acesup_site.staff.dashboard.selectors import recent_days, shares_of
from acesup_site.staff.dashboard.tasks import DAYS_SHOWN
from acesup_site.staff.moderation.selectors import open_case_count
from games.charts import Scale


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    """How the site is doing, with links to the rest of the admin site. Wrap it in `admin_view`."""
    days = recent_days()
    sections = [model for app in admin.site.get_app_list(request) for model in app["models"]]
    context = {
        "days": days,
        "shares": shares_of(days),
        "newcomers": sum(each.newcomers for each in days),
        "answers": sum(each.answers for each in days),
        "chart": _chart(days[::-1]),
        "checks": health.checks(health.report()),
        "reports": open_case_count(),
        "players_today": sum(each.players for each in days[:1] if each.deal.is_open),
        "sections": sorted(sections, key=lambda section: str(section["name"])),
    }
    return render(request, "site/staff/dashboard/overview.html", context)


def _chart(days: Sequence[DayCount]) -> dict[str, Any] | None:
    """A bar for each day's players, with its newcomers as the lower part."""
    if not (most := max((each.players for each in days), default=0)):
        return None
    across, heights = Scale.of_slots(DAYS_SHOWN, 0, 600), Scale(0, most, 0, 110)
    bars = [
        {
            "x": across.at(slot),
            "players": heights.at(each.players),
            "newcomers": heights.at(each.newcomers),
        }
        for slot, each in enumerate(days, start=DAYS_SHOWN - len(days))
    ]
    return {"bars": bars, "most": most, "first": days[0].deal.date, "last": days[-1].deal.date}
