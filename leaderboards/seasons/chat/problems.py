"""Why a post failed. A cause is stored and logged in English, and explained in any language."""

import re

from django.utils.translation import gettext as _

NOT_ALLOWED = "the site no longer allows its host"
UNREACHABLE = "it could not be reached"
NEEDS_A_THREAD = "it is a forum channel"


def answered(status: int) -> str:
    return f"it answered HTTP {status}"


def explanation_of(cause: str) -> str:
    """Return a sentence that tells the league's owner of a stored cause."""
    if match := re.fullmatch(r"it answered HTTP (\d+)", cause):
        return _("The chat answered HTTP %(status)s.") % {"status": match[1]}
    known = {
        NOT_ALLOWED: _("This site no longer allows the chat’s host."),
        UNREACHABLE: _("The chat could not be reached."),
        NEEDS_A_THREAD: _(
            "The chat is a forum channel, where a post needs a thread. Add ?thread_id= and the "
            "thread’s id to the end of the address."
        ),
    }
    return known.get(cause) or _("The post could not be sent.")
