from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from acesup_site.pages.about.models import SiteText


@admin.register(SiteText)
class SiteTextAdmin(admin.ModelAdmin[SiteText]):
    """One form for the one row, which is made when the form is first opened."""

    fieldsets = [
        ("Announcement", {"fields": ["announcement", "announced_from", "announced_until"]}),
        ("Pages", {"fields": ["contact", "about_title", "about", "privacy"]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            return super().changelist_view(request, extra_context)
        return redirect("admin:about_sitetext_change", SiteText.objects.get_or_create(id=1)[0].pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SiteText | None = None) -> bool:
        return False
