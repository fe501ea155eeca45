"""Django's admin site, with signing in and changing a password done by the site's own pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.limits import SIGN_IN
from common.policies import rate_limit, thread_pool


class AdminSite(admin.AdminSite):
    # Django loads this module before any models, so the methods import what needs them.

    def has_permission(self, request: HttpRequest) -> bool:
        """Admit staff who signed in by password or sign-on, and not by a device code."""
        from acesup_site.accounts.sessions import was_proven

        return super().has_permission(request) and was_proven(request)

    @rate_limit("POST", *SIGN_IN)
    @thread_pool("POST", "password")
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        from acesup_site.accounts.views.sign_in import StaffSignInView

        if request.method == "GET" and self.has_permission(request):
            return redirect("admin:index")
        return StaffSignInView.as_view()(request)  # type: ignore[return-value]

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change-password")
