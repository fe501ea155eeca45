"""Puts a review's mistakes into sentences. They are worded when shown, in the reader's language."""

from collections.abc import Mapping
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy, ngettext_lazy

from games.card_names import card_label
from games.solver import MistakeKind
from games.solver.findings import Explanation, Reason

MISTAKE_NAMES = {
    MistakeKind.STOPPED_EARLY: gettext_lazy("Ending a game early"),
    MistakeKind.MISSED_DISCARD: gettext_lazy("Drawing with a discard left"),
    MistakeKind.UNUSED_GAP: gettext_lazy("Leaving a gap unused"),
    MistakeKind.WRONG_MOVE: gettext_lazy("Moving the wrong card to a gap"),
    MistakeKind.EARLY_DISCARD: gettext_lazy("Discarding a card that was worth holding"),
}
# What the better play does, and its average worth over the cards to come.
_ESTIMATED = {
    # Translators: To discard is to take a card off the table. It is named by a label, such as Q♥.
    "discard": gettext_lazy("Discarding %(card)s was worth about %(worth)s more cards."),
    # Translators: A gap is an empty pile. `worth` has one decimal, such as 0.8 or 1.0.
    "move": gettext_lazy("Moving %(card)s to the gap was worth about %(worth)s more cards."),
    # Translators: To hold a card back is to leave it on the table although it could go.
    "hold": gettext_lazy("Holding %(card)s back was worth about %(worth)s more cards."),
    "leave": gettext_lazy("Leaving %(card)s in place was worth about %(worth)s more cards."),
    "play_on": gettext_lazy("Playing on was worth about %(worth)s more cards."),
}
# The same for the last round, where the worth is a whole number.
_EXACT = {
    "discard": ngettext_lazy(
        "Discarding %(card)s was worth %(worth)d more card.",
        "Discarding %(card)s was worth %(worth)d more cards.",
        "worth",
    ),
    "move": ngettext_lazy(
        "Moving %(card)s to the gap was worth %(worth)d more card.",
        "Moving %(card)s to the gap was worth %(worth)d more cards.",
        "worth",
    ),
    "hold": ngettext_lazy(
        "Holding %(card)s back was worth %(worth)d more card.",
        "Holding %(card)s back was worth %(worth)d more cards.",
        "worth",
    ),
    "leave": ngettext_lazy(
        "Leaving %(card)s in place was worth %(worth)d more card.",
        "Leaving %(card)s in place was worth %(worth)d more cards.",
        "worth",
    ),
    "play_on": ngettext_lazy(
        "Playing on was worth %(worth)d more card.",
        "Playing on was worth %(worth)d more cards.",
        "worth",
    ),
}
# The keys are the solver's reason codes, and the variants that `_wording_key` adds.
_REASONS = {
    "uncovers_and_clears_missed": ngettext_lazy(
        "It would have uncovered %(card)s, and the round clears %(count)d more card.",
        "It would have uncovered %(card)s, and the round clears %(count)d more cards.",
        "count",
    ),
    "uncovers_and_clears": ngettext_lazy(
        "That uncovers %(card)s, and the round clears %(count)d more card.",
        "That uncovers %(card)s, and the round clears %(count)d more cards.",
        "count",
    ),
    "clears_more": ngettext_lazy(
        "The better play clears %(count)d more card in this round.",
        "The better play clears %(count)d more cards in this round.",
        "count",
    ),
    "keeps_high_card": ngettext_lazy(
        # Translators: A card beats a lower one of its suit, which may then be discarded.
        "Kept on the table, %(card)s can beat %(unseen)d card still to come.",
        "Kept on the table, %(card)s can beat %(unseen)d cards still to come.",
        "unseen",
    ),
    "keeps_card_for_buried": gettext_lazy(
        "Kept on the table, %(card)s can beat %(other)s if that is uncovered after the last draw."
    ),
    "ace_closes_pile": ngettext_lazy(
        "An ace never leaves, so a pile with %(card)s at its bottom is never a gap again. "
        "That leaves %(count)d pile that can be.",
        "An ace never leaves, so a pile with %(card)s at its bottom is never a gap again. "
        "That leaves %(count)d piles that can be.",
        "count",
    ),
    "ace_closes_last_pile": gettext_lazy(
        "An ace never leaves. With %(card)s in the gap, every pile has an ace at its bottom, "
        "and there can never be a gap again."
    ),
    "spends_gap": ngettext_lazy(
        "In the gap, %(card)s stays until the %(unseen)d card that can beat it turns up. "
        "Left empty, that pile is likelier to be a gap when one is needed.",
        "In the gap, %(card)s stays until one of the %(unseen)d cards that can beat it turns up. "
        "Left empty, that pile is likelier to be a gap when one is needed.",
        "unseen",
    ),
    "spends_gap_unbeatable": gettext_lazy(
        "No card to come can beat %(card)s, so in the gap it is likely to fill that pile for good."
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
    "more_gaps": gettext_lazy(
        "The better play keeps a pile free, so it can be a gap again when one is needed."
    ),
    "uncovers_high_card": ngettext_lazy(
        "That uncovers %(card)s, which can beat %(unseen)d card still to come.",
        "That uncovers %(card)s, which can beat %(unseen)d cards still to come.",
        "unseen",
    ),
    "uncovers_low_card": ngettext_lazy(
        "That uncovers %(card)s, which %(unseen)d card still to come can beat.",
        "That uncovers %(card)s, which %(unseen)d cards still to come can beat.",
        "unseen",
    ),
    "cards_to_come": ngettext_lazy(
        "The game stopped with %(count)d card still to be drawn.",
        "The game stopped with %(count)d cards still to be drawn.",
        "count",
    ),
    "plays_out_better": gettext_lazy(
        # Translators: A table is the four piles as a play leaves them.
        "The better table clears more cards on average, over many shuffles of the cards to come."
    ),
}


def worded(mistake: Explanation, *, was_made: bool = True) -> dict[str, Any]:
    """Return a mistake with its `sentence` and its `why`.

    Without `was_made`, the words also suit a reader who found the better play.
    """
    why = reason_for(mistake, was_made=was_made)
    return {**mistake, "sentence": sentence_for(mistake), "why": why}


def reason_for(mistake: Explanation, *, was_made: bool = True) -> str:
    """Say why the better play is better, in words that can follow `sentence_for`."""
    reason = mistake["reason"]
    return str(_REASONS[_wording_key(reason, was_made=was_made)] % _with_labels(reason))


def _wording_key(reason: Reason, *, was_made: bool) -> str:
    code = reason["code"]
    if code == "uncovers_and_clears" and was_made:
        return f"{code}_missed"
    if code in ("unblocks", "spends_gap") and not reason["unseen"]:
        return f"{code}_unbeatable"
    return "ace_closes_last_pile" if code == "ace_closes_pile" and not reason["count"] else code


def sentence_for(mistake: Explanation) -> str:
    """Say what the better play does, and how many more cards it was worth."""
    values = _with_labels(mistake)
    if mistake["exact"]:
        return str(_EXACT[mistake["action"]] % {**values, "worth": round(mistake["worth"])})
    worth = number_format(mistake["worth"], 1)
    return str(_ESTIMATED[mistake["action"]] % {**values, "worth": worth})


def _with_labels(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of a sentence, with its cards as the reader's language writes them."""
    return dict(values) | {
        name: card_label(values[name]) for name in ("card", "other") if values.get(name)
    }
