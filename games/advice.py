"""A review's mistake as one plain sentence. Worded when shown, so that it can be translated."""

from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext

_ACTIONS = {
    "discard": gettext_lazy("Discarding %(card)s"),
    "move": gettext_lazy("Moving %(card)s to the gap"),
    "hold": gettext_lazy("Holding %(card)s back"),
    "leave": gettext_lazy("Leaving %(card)s in place"),
    "play_on": gettext_lazy("Playing on"),
}


def sentence_for(mistake: dict[str, Any]) -> str:
    action = _ACTIONS[mistake["action"]] % mistake
    if not mistake["exact"]:
        values = {"action": action, "worth": number_format(mistake["worth"], 1)}
        return gettext("%(action)s was worth about %(worth)s more cards.") % values
    worth = round(mistake["worth"])
    return ngettext(
        "%(action)s was worth %(worth)d more card.",
        "%(action)s was worth %(worth)d more cards.",
        worth,
    ) % {"action": action, "worth": worth}
