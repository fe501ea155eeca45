"""Turns plain text into the body that each chat service shows as that same text."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from leaderboards.seasons.chat.addresses import Service

# This is Discord's limit, in UTF-16 units. Slack and Mattermost take more.
LONGEST_POST = 2000
_MOST_LISTED = 10
_SUPPRESS_EMBEDS = 4
# Only the site's own links contain "://", and they are left whole.
_MARKDOWN = re.compile(
    r"(?P<link>https?://\S+)|(?P<number>^\d+)(?=[.)] )|[\\*_~`|>\[]|&(?=#?\w+;)|^[-+]|^#(?!\d)",
    re.MULTILINE,
)


def fitted(write: Callable[[int], str]) -> str:
    """Return the longest text that fits every chat. `write` takes the most rows for each list."""
    for rows in range(_MOST_LISTED, 0, -1):
        text = write(rows)
        if len(_without_markdown(text).encode("utf-16-le")) <= 2 * LONGEST_POST:
            break
    return text


def body_for(service: Service, text: str) -> dict[str, Any]:
    if service is Service.DISCORD:
        content = _without_markdown(text)
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    # Mattermost ignores `mrkdwn`, so its text is escaped as Discord's is.
    protected = escape(text, quote=False) if service is Service.SLACK else _without_markdown(text)
    return {"text": protected, "mrkdwn": False, "unfurl_links": False}


def _without_markdown(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        # In "1. ed", the backslash goes between the number and its full stop.
        return match["link"] or (f"{match[0]}\\" if match["number"] else f"\\{match[0]}")

    return _MARKDOWN.sub(escaped, text)
