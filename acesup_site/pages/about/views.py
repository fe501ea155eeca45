"""The privacy page, with the facts of this site, and the operator's own page."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.accounts.access.models import Invitation
from acesup_site.accounts.selectors import GUEST_RETENTION
from acesup_site.accounts.sso.models import Identity
from acesup_site.pages.about.context import OperatorTexts
from common.players.models import Player
from common.policies import open_to_strangers
from games.arena.models import RUN_RETENTION
from leaderboards.challenges.middleware import COOKIE_AGE


@open_to_strangers
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": _stored(),
        "in_the_browser": _in_the_browser(),
        "recipients": _recipients(),
    }
    return render(request, "site/pages/about/privacy.html", context)


@open_to_strangers
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    if not OperatorTexts().texts.about:
        raise Http404
    return render(request, "site/pages/about/about.html")


def _stored() -> dict[str, Any]:
    """What this site stores under its settings, or has left from earlier ones, and for how long."""
    return {
        "guest_days": GUEST_RETENTION.days,
        "session_days": settings.SESSION_COOKIE_AGE // 86400,
        "run_days": RUN_RETENTION.days,
        "provider": settings.OIDC_NAME,
        "has_emails": settings.ACESUP_SENDS_MAIL or Player.objects.exclude(email="").exists(),
        "has_identities": bool(settings.OIDC_ISSUER) or Identity.objects.exists(),
        "has_invitations": settings.ACESUP_ACCESS == "private" or Invitation.objects.exists(),
        "has_request_counts": settings.ACESUP_RATE_LIMITS,
    }


def _in_the_browser() -> dict[str, int]:
    """How long the cookies last."""
    return {"session_days": settings.SESSION_COOKIE_AGE // 86400, "challenge_days": COOKIE_AGE.days}


def _recipients() -> dict[str, Any]:
    """Who else gets anything, given this site's settings."""
    hosts = [str(urlsplit(each).hostname) for each in settings.ACESUP_WEBHOOK_HOSTS]
    return {
        "is_private": settings.ACESUP_ACCESS == "private",
        "sends_mail": settings.ACESUP_SENDS_MAIL,
        # A host is left out if the domain above it is listed.
        "chats": [host for host in hosts if host.partition(".")[2] not in hosts],
        "provider": settings.OIDC_NAME,
        "provider_host": urlsplit(settings.OIDC_ISSUER).hostname,
    }
