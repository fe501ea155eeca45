"""Who may see a season, its deals and its players. Pages, the API, files and chats all ask here.

What may be seen of a deal or a game is decided in `games.selectors.visibility`.
"""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _

from common import formats
from common.errors import NotFound
from common.players.models import Player
from games.models import Series
from leaderboards.seasons.cells import Record
from leaderboards.seasons.models import Season

# The players who may see each sealed series.
Audience = Series.players.through


def season_of_member(season_id: UUID, viewer: Player | None) -> Season:
    """Return a season to a member of its league. Anyone else is told that there is none."""
    seasons = Season.objects.filter(pk=season_id).select_related("league", "series")
    if viewer and (season := seasons.filter(league__memberships__player=viewer).first()):
        return season
    detail = _("Only its league’s members see a season. You are not signed in as one of them.")
    raise NotFound(detail, sign_in=True)


def no_deal_on(day: date) -> NotFound:
    written = formats.day(day, "long_year")
    return NotFound(_("The season has no deal for %(day)s.") % {"day": written})


def playable(seasons: Sequence[Season], member: Player) -> list[Season]:
    """Return those of a member's seasons whose deals they may open. Bots play none."""
    if member.is_bot:
        return []
    sealed = [each.series_id for each in seasons if each.sealed]
    admitted = Audience.objects.filter(player=member.pk, series__in=sealed)
    allowed = {None, *admitted.values_list("series", flat=True)} if sealed else {None}
    return [each for each in seasons if each.series_id in allowed]


def may_play(season: Season, member: Player) -> bool:
    return bool(playable([season], member))


def visible_name(name: str | None, *, is_hidden: bool, is_viewer: bool) -> str | None:
    """Return an entrant's name, or None if their account is deleted or is hidden by the site."""
    return None if is_hidden and not is_viewer else name


def has_a_line(season: Season, record: Record, *, is_withdrawn: bool) -> bool:
    """Say whether an entrant appears in the standings.

    In a sealed season those who withdrew stay, so that nobody can look at a deal unseen.
    """
    has_days = bool(record.card.cleared.marks or record.uncounted)
    return has_days and (season.sealed or not is_withdrawn)
