"""A result as text to paste into a chat. It names no card, no move and no round."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import WINNING_SCORE
from games.marks import Mark
from games.models import Game, Kind

# These differ in brightness or in shape, as well as in colour.
_SIGNS = {Mark.BEST: "🟩", Mark.MISSED: "⬜", Mark.CLOSE_CALL: "🟡"}


def shared_text(game: Game, address: str, *, streak: int = 0, retry: Game | None = None) -> str:
    """The deal's number, the score, the marks and the streak, above an address.

    The game that counts is the one to compare with friends, so a `retry` only adds a line to it.
    """
    score = f"{game.cleared}/{WINNING_SCORE}" + " 🏆" * (game.cleared == WINNING_SCORE)
    lines = [_title(game), score]
    if marks := game.marks:
        best_moves = ngettext(
            "%(best)d of %(choices)d best move", "%(best)d of %(choices)d best moves", len(marks)
        )
        lines[-1] += " · " + best_moves % {"best": marks.best_moves, "choices": len(marks)}
        if marks.has_close_call:
            lines[-1] += " · " + _("1 close call")
        lines.append("".join(_SIGNS[mark] for mark in marks.values()))
    if streak:
        days = ngettext("%(days)d day streak", "%(days)d day streak", streak) % {"days": streak}
        lines.append(f"🔥 {days}")
    if retry:
        lines.append(_("Retry: %(score)s") % {"score": f"{retry.cleared}/{WINNING_SCORE}"})
    return "\n".join([*lines, address])


def _title(game: Game) -> str:
    notes = []
    if game.deal and game.deal.is_sealed:
        notes.append(pgettext("note on a shared result", "season"))
    if game.kind != Kind.FIRST:
        notes.append(
            pgettext("note on a shared result", "retry")
            if game.counts
            else pgettext("note on a shared result", "practice")
        )
    if game.voided:
        notes.append(pgettext("note on a shared result", "voided"))
    number = game.deal.number_or_date if game.deal else str(game.number)
    return " ".join([settings.ACESUP_SITE_NAME, number, *(f"({note})" for note in notes)])
