"""What base.html tells the scripts of every page."""

from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.urls import reverse
from django.utils.translation import get_language

from acesup_site.pages.offline.versions import site_version
from common.players.models import Player
from common.players.selectors import opaque_id

register = template.Library()
register.simple_tag(site_version, name="site_version")


@register.filter
def account_id(user: Player) -> str:
    """Return the id by which a browser knows its player, or nothing for a visitor."""
    return opaque_id(user) if user.is_authenticated else ""


@register.simple_tag
def catalogue_url() -> str:
    """Return the address of the scripts' translations. English has none, as it needs none."""
    language = get_language()
    if language == settings.LANGUAGE_CODE:
        return ""
    return f"{reverse('catalogue')}?{urlencode({'language': language, 'version': site_version()})}"


@register.simple_tag(takes_context=True)
def worker_url(context: template.Context) -> str:
    """Return the address of the service worker, or nothing if the page should store nothing."""
    # The worker never asks for a stored file again, so only one with a hashed name may be stored.
    are_hashed = getattr(staticfiles_storage, "manifest_hash", "") and not settings.DEBUG
    is_stranger = context.get("private") and not getattr(context.get("user"), "username", "")
    return reverse("service-worker") if are_hashed and not is_stranger else ""
