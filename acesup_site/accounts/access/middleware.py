"""Keeps strangers out of a private site. A view is closed unless it is `open_to_strangers`."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import AuthenticationFailed

from acesup_site.accounts.authentication import TokenAuthentication
from acesup_site.web import errors
from common.players.selectors import has_account
from common.policies import policy_of


class PrivateSiteMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        admitted = policy_of(view).on_private_site
        if settings.ACESUP_ACCESS != "private" or admitted == "anyone":
            return None
        if not _is_member(request):
            return errors.sign_in_needed(request)
        return errors.by_invitation_only(request) if admitted == "nobody" else None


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
