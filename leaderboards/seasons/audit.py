"""Checks what seasons store against its source. Safe while people play."""

from collections.abc import Iterator

from django.db import transaction

from leaderboards.scorecards import WORST_SKILL
from leaderboards.seasons.models import Measure, Season
from leaderboards.seasons.selectors import first_tries, places_of
from leaderboards.seasons.standings import Standing, State
from leaderboards.services.leagues import lock_league


def audit_seasons(*, mend: bool) -> Iterator[str]:
    """Final standings are reported and never mended: a finished season changes hands no more."""
    for pk in Season.objects.order_by("pk").values_list("pk", flat=True):
        for season in Season.objects.filter(pk=pk).select_related("series", "league"):
            found = [*_audience(season, mend=mend), *_final_standings(season)]
            yield from (f"season {pk}: {difference}" for difference in found)


def _audience(season: Season, *, mend: bool) -> Iterator[str]:
    if not season.series:
        return
    members = season.league.memberships.values("player")
    entered = season.entrants.filter(has_left=False, player__in=members).values("player")
    strangers = season.series.players.exclude(pk__in=entered)
    if strangers.exists():
        yield "its deals can be seen by someone who does not play it"
        if mend:
            with transaction.atomic():
                lock_league(season.league_id)
                season.series.players.remove(*strangers)


def _final_standings(season: Season) -> Iterator[str]:
    if not season.finished_at:
        return
    places = places_of(season)
    games = first_tries(season).values_list("player", "deal__date", "cleared")
    cleared = {(player, day): cards for player, day, cards in games}
    ranked = [each.standing for each in places if not each.standing.days_needed]
    for entrant, _name, standing in places:
        for day, cell in standing.cells.items():
            stored = cleared.get((entrant.player_id or 0, day))
            if None not in (cell.cleared, stored) and cell.cleared != stored:
                yield f"entrant {entrant.pk} has {cell.cleared} on {day}, and their game {stored}"
        if standing.days_needed:
            continue
        total = standing.total or 0
        if abs(total - _total(season, standing)) > 0.0051:
            yield f"entrant {entrant.pk} has a total that their days do not make"
        if standing.rank != 1 + sum((each.total or 0) > total for each in ranked):
            yield f"entrant {entrant.pk} has a rank that their total does not earn"


def _total(season: Season, standing: Standing) -> float:
    results = [c for c in standing.cells.values() if c.state in (State.COUNTED, State.DROPPED)]
    if season.measure == Measure.CLEARED:
        return sum(sorted((cell.cleared or 0 for cell in results), reverse=True)[: season.best])
    skills = [max(cell.skill, WORST_SKILL) for cell in results if cell.skill is not None]
    return sum(skills) / max(len(skills), 1)
