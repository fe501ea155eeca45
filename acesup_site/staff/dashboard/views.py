"""The admin site's first page."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.operations import health
from acesup_site.staff.dashboard.selectors import recent_days, shares_of
from acesup_site.staff.moderation.selectors import open_case_count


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
        "most_players": max((each.players for each in days), default=0),
        "checks": health.checks(health.report()),
        "reports": open_case_count(),
        "players_today": sum(each.players for each in days[:1] if each.deal.is_open),
        "sections": sorted(sections, key=lambda section: str(section["name"])),
    }
    return render(request, "site/staff/dashboard/overview.html", context)
