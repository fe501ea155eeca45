"""A result as text to paste into a chat. It names no card, no move and no round."""

from collections.abc import Sequence

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import WINNING_SCORE
from games.marks import Mark
from games.models import Game, Kind

# These differ in brightness or in shape, as well as in colour.
_SIGNS = {Mark.BEST: "🟩", Mark.MISSED: "⬜", Mark.CLOSE_CALL: "🟡"}


def shared_text(
    game: Game,
    address: str,
    *,
    bonuses: Sequence[Game] = (),
    streak: int = 0,
    retry: Game | None = None,
) -> str:
    """The deal's number, the score, a row of marks for each game and the streak, above an address.

    The games that count are the ones to compare with friends, so a `retry` only adds a line.
    """
    games = [game, *bonuses]
    scores = [each.cleared for each in games]
    score = f"{game.cleared}/{WINNING_SCORE}"
    if bonuses:
        score = f"{' + '.join(map(str, scores))} = {sum(scores)}"
    lines = [_title(game), f"{score} {'🏆' * scores.count(WINNING_SCORE)}".strip()]
    rows = [list(each.marks.values()) for each in games if each.marks]
    if marks := [mark for row in rows for mark in row]:
        best_moves = ngettext(
            "%(best)d of %(choices)d best move", "%(best)d of %(choices)d best moves", len(marks)
        )
        lines[-1] += " · " + best_moves % {"best": marks.count(Mark.BEST), "choices": len(marks)}
        if Mark.CLOSE_CALL in marks:
            lines[-1] += " · " + _("1 close call")
        lines += ["".join(_SIGNS[mark] for mark in row) for row in rows]
    if streak:
        days = ngettext("%(days)d day streak", "%(days)d day streak", streak) % {"days": streak}
        lines.append(f"🔥 {days}")
    if retry:
        lines.append(_("Retry: %(score)s") % {"score": f"{retry.cleared}/{WINNING_SCORE}"})
    return "\n".join([*lines, address])


def _title(game: Game) -> str:
    notes = [game.deal.bonus_name] if game.deal and game.deal.bonus_number else []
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
