"""A result as text to paste into a chat. It names no card, no move and no round."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import WINNING_SCORE
from games.models import Game, Kind

# These two differ in brightness as well as in colour.
_BEST, _MISSED = "🟩", "⬜"


def shared_text(game: Game, address: str, *, streak: int = 0, retry: Game | None = None) -> str:
    """The deal's number, the score, the marks and the streak, above an address.

    The game that counts is the one to compare with friends, so a `retry` only adds a line to it.
    """
    score = f"{game.cleared}/{WINNING_SCORE}" + " 🏆" * (game.cleared == WINNING_SCORE)
    lines = [_title(game), score]
    if game.choices:
        counts = {"best": game.best_moves, "choices": len(game.choices)}
        best_moves = ngettext(
            "%(best)d of %(choices)d best move",
            "%(best)d of %(choices)d best moves",
            len(game.choices),
        )
        lines[-1] += f" · {best_moves % counts}"
        lines.append("".join(_BEST if is_best else _MISSED for _round, is_best in game.choices))
    if streak:
        days = ngettext("%(days)d day streak", "%(days)d day streak", streak) % {"days": streak}
        lines.append(f"🔥 {days}")
    if retry:
        lines.append(_("Retry: %(score)s") % {"score": f"{retry.cleared}/{WINNING_SCORE}"})
    return "\n".join([*lines, address])


def _title(game: Game) -> str:
    notes = []
    if game.deal and not game.deal.is_public:
        notes.append(pgettext("note on a shared result", "season"))
    if game.kind != Kind.FIRST:
        notes.append(
            pgettext("note on a shared result", "retry")
            if game.counts
            else pgettext("note on a shared result", "practice")
        )
    if game.voided:
        notes.append(pgettext("note on a shared result", "voided"))
    number = game.deal.number_or_date if game.deal else f"#{game.number}"
    return " ".join([settings.ACESUP_SITE_NAME, number, *(f"({note})" for note in notes)])
