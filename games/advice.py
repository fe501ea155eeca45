"""A review's mistake in plain sentences. Worded when shown, so that it can be translated."""

from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext, ngettext_lazy

from games.solver import MistakeKind

MISTAKE_NAMES = {
    MistakeKind.STOPPED_EARLY: gettext_lazy("Ending a game early"),
    MistakeKind.MISSED_DISCARD: gettext_lazy("Dealing over a discard"),
    MistakeKind.UNUSED_GAP: gettext_lazy("Leaving a gap unused"),
    MistakeKind.WRONG_MOVE: gettext_lazy("Moving the wrong card to a gap"),
    MistakeKind.EARLY_DISCARD: gettext_lazy("Discarding a card that was worth holding"),
}
_ACTIONS = {
    "discard": gettext_lazy("Discarding %(card)s"),
    "move": gettext_lazy("Moving %(card)s to the gap"),
    "hold": gettext_lazy("Holding %(card)s back"),
    "leave": gettext_lazy("Leaving %(card)s in place"),
    "play_on": gettext_lazy("Playing on"),
}
# By the solver's codes.
_REASONS = {
    "uncovers_and_clears": ngettext_lazy(
        "It would have uncovered %(card)s, and the round clears %(count)d more card.",
        "It would have uncovered %(card)s, and the round clears %(count)d more cards.",
        "count",
    ),
    "clears_more": ngettext_lazy(
        "The better play clears %(count)d more card in this round.",
        "The better play clears %(count)d more cards in this round.",
        "count",
    ),
    "keeps_high_card": ngettext_lazy(
        "Kept on the table, %(card)s can beat %(unseen)d card still to come.",
        "Kept on the table, %(card)s can beat %(unseen)d cards still to come.",
        "unseen",
    ),
    "unblocks": ngettext_lazy(
        "The better play takes %(card)s off its pile: %(unseen)d card to come can beat it.",
        "The better play takes %(card)s off its pile: %(unseen)d cards to come can beat it.",
        "unseen",
    ),
    "unblocks_unbeatable": ngettext_lazy(
        "No card to come can beat %(card)s, and it was left blocking %(count)d card.",
        "No card to come can beat %(card)s, and it was left blocking %(count)d cards.",
        "count",
    ),
    "more_gaps": ngettext_lazy(
        "The better play leaves %(count)d more pile empty for the next deal.",
        "The better play leaves %(count)d more piles empty for the next deal.",
        "count",
    ),
    "uncovers_high_card": ngettext_lazy(
        "The better play uncovers %(card)s, which can beat %(unseen)d card still to come.",
        "The better play uncovers %(card)s, which can beat %(unseen)d cards still to come.",
        "unseen",
    ),
    "uncovers_low_card": ngettext_lazy(
        "The better play uncovers %(card)s, which %(unseen)d card still to come can beat.",
        "The better play uncovers %(card)s, which %(unseen)d cards still to come can beat.",
        "unseen",
    ),
    "cards_to_come": ngettext_lazy(
        "The game stopped with %(count)d card still to be dealt.",
        "The game stopped with %(count)d cards still to be dealt.",
        "count",
    ),
    "plays_out_better": gettext_lazy(
        "No one card explains it: the better table scores more over many shuffles of the stock."
    ),
}


def reason_for(mistake: dict[str, Any]) -> str:
    """Reads on from `sentence_for`."""
    reason = mistake["reason"]
    is_unbeatable = reason["code"] == "unblocks" and not reason["unseen"]
    wording = _REASONS["unblocks_unbeatable" if is_unbeatable else reason["code"]]
    return str(wording % reason)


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
