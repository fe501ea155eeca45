"""Webhook addresses: which ones are allowed, and which service each belongs to."""

import re
from enum import Enum, auto
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# This allows no user name or backslash, by which two parsers could find different hosts.
_ADDRESS = re.compile(r"(https?://[a-z0-9.-]+(?::\d{1,5})?)(/[\w./~%?=&-]{1,400})", re.I | re.A)
_CHANNEL = re.compile(r"https?://[^/]+(/channels/|/archives/|/client/|/[^/]+/channels/)", re.I)
_WORKFLOW = re.compile(r"https?://[^/]+/(triggers|workflows)/", re.I)


class Service(Enum):
    SLACK = auto()
    DISCORD = auto()
    # Any other chat takes Slack's format, and reads the text as Markdown.
    MATTERMOST = auto()


def service_of(url: str) -> Service:
    path = urlsplit(url).path
    if path.startswith("/api/"):
        return Service.DISCORD
    return Service.SLACK if path.startswith("/services/") else Service.MATTERMOST


def is_allowed(url: str) -> bool:
    """Say whether an address is on an allowed host. Only its text is judged: nothing connects."""
    match = _ADDRESS.fullmatch(url)
    return match is not None and match[1].lower() in settings.ACESUP_WEBHOOK_HOSTS


def check_address(url: str) -> None:
    """Raise `ValidationError`, with what to copy instead, unless posts can be sent to `url`."""
    if _CHANNEL.match(url):
        detail = _(
            "That is the link to a channel. Copy a webhook’s address instead: in Discord, from the "
            "channel’s settings, under Integrations; in Slack or Mattermost, from an incoming "
            "webhook."
        )
    elif _WORKFLOW.match(url):
        detail = _(
            "That is the address of a Slack workflow, which cannot take these posts. Add an "
            "incoming webhook to the channel, and copy its address, which contains /services/."
        )
    elif not is_allowed(url):
        hosts = ", ".join(f"{host}/" for host in settings.ACESUP_WEBHOOK_HOSTS)
        detail = _(
            "The address must begin with one of: %(hosts)s. The site’s operator can add more."
        ) % {"hosts": hosts}
    else:
        return
    raise ValidationError({"url": detail})


def address_to_post_to(url: str) -> str:
    """Return the address that a post is really sent to.

    Discord reports a message that it drops only if asked to `wait`. Its `/slack` ending is left
    off, because only its own format can forbid mentions.
    """
    if service_of(url) is not Service.DISCORD:
        return url
    parts = urlsplit(url)
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/slack"), query=query).geturl()
