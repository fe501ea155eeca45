"""The themes of puzzles. Each gathers some of the reasons that a review gives for a better play."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.solver import MistakeKind


class Theme(TextChoices):
    CLEAR = "clear", pgettext_lazy("puzzle theme", "Clear the most")
    # Translators: A gap is an empty pile. An ace that is put in one stays there for good.
    ACES = "aces", pgettext_lazy("puzzle theme", "Aces and gaps")
    # Translators: To move the right card off the cards under it.
    UNBLOCK = "unblock", pgettext_lazy("puzzle theme", "Unblock a pile")
    # Translators: To leave a high card on the table, although it could be discarded.
    HOLD = "hold", pgettext_lazy("puzzle theme", "Keep a high card")

    @property
    def lesson(self) -> str:
        """What the theme teaches, in a sentence."""
        return str(_LESSONS[self])


_LESSONS = {
    Theme.CLEAR: gettext_lazy("Find the moves that clear the most cards in this round."),
    Theme.ACES: gettext_lazy("Know when to fill a gap, and when an ace would waste it."),
    Theme.UNBLOCK: gettext_lazy("Move the card that would otherwise stay in the way."),
    Theme.HOLD: gettext_lazy("Hold on to a card that can beat others after the last draw."),
}

# A reason that is not listed has nothing to teach that a player could check on the table.
THEME_OF_REASON = {
    "uncovers_and_clears": Theme.CLEAR,
    "clears_more": Theme.CLEAR,
    "ace_closes_pile": Theme.ACES,
    "unblocks": Theme.UNBLOCK,
    "keeps_high_card": Theme.HOLD,
    "keeps_card_for_buried": Theme.HOLD,
    "spends_gap": Theme.ACES,
    "more_gaps": Theme.ACES,
    "uncovers_high_card": Theme.UNBLOCK,
    "uncovers_low_card": Theme.UNBLOCK,
}

# The theme to drill for each kind of mistake, when a player's own mistakes suggest no other.
THEME_OF_MISTAKE = {
    MistakeKind.STOPPED_EARLY: Theme.CLEAR,
    MistakeKind.MISSED_DISCARD: Theme.CLEAR,
    MistakeKind.UNUSED_GAP: Theme.UNBLOCK,
    MistakeKind.WRONG_MOVE: Theme.ACES,
    MistakeKind.EARLY_DISCARD: Theme.HOLD,
}
