"""Keeps strangers out of a private site. A route is closed unless it is listed here."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import AuthenticationFailed

from acesup_site.accounts.authentication import TokenAuthentication
from acesup_site.web import errors
from common.players.selectors import has_account

_OPEN_TO_STRANGERS = {
    *("health", "readiness", "metrics", "manifest", "robots", "privacy", "about"),
    *("set_language", "catalogue", "translations"),
    *("sign-in", "sign-out", "link-device", "api-tokens", "invitation"),
    *("password_reset", "password_reset_done", "password_reset_confirm", "confirm-email"),
    *("sso", "sso-callback", "sso-name", "sso-connect"),
}
_CLOSED_TO_ALL = {"sign-up", "api-players"}


class PrivateSiteMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.view_name
        if settings.ACESUP_ACCESS != "private" or route in _OPEN_TO_STRANGERS:
            return None
        if not _is_member(request):
            return errors.sign_in_needed(request)
        return errors.by_invitation_only(request) if route in _CLOSED_TO_ALL else None


def _is_member(request: HttpRequest) -> bool:
    """Return whether the request is from a named player, by session or by token.

    A guest left over from when the site was open counts as a stranger.
    """
    if has_account(request):
        return True
    try:
        return errors.is_api(request) and TokenAuthentication().authenticate(request) is not None
    except AuthenticationFailed:
        return False
