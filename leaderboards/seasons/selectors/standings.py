"""Reading a season's stored standings.

Ranks come from one short row for each entrant. Names and days are read only for the lines shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import starmap
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Substr
from django.utils.translation import gettext

from common.players.models import Player
from common.queries import prepared
from leaderboards.periods import Period
from leaderboards.scorecards import DailyValues, Scorecard
from leaderboards.seasons.cells import Place, Record, State, ranked_places
from leaderboards.seasons.models import ARRIVED_LATE, Entrant, EntrantDay, Season
from leaderboards.seasons.visibility import visible_name


class Line(NamedTuple):
    """An entrant's line in the standings. A former player has no name."""

    place: Place
    name: str | None
    has_left: bool
    record: Record


class Cell(NamedTuple):
    """One day of a line. `value` is the day's value under the season's measure, if it has one."""

    state: State
    value: int | None


class Voided(NamedTuple):
    line: Line
    day: date
    reason: str


def places_of(season: Season) -> list[Place]:
    """Rank everyone who has played a day or opened a sealed deal."""
    least_days = season.ranked_by.season_least_days(len(season.closed_days))
    return ranked_places(starmap(Place, _totals(season.pk)), least_days)


def lines_of(season: Season, places: Sequence[Place], viewer: Player | None) -> list[Line]:
    """Read the names and the days of the entrants in these places."""
    rows = {row[0]: row[1:] for row in _records([place.entrant_id for place in places])}
    lines = []
    for place in places:
        if row := rows.get(place.entrant_id):
            name, is_hidden, has_left, *columns = row
            is_viewer = viewer is not None and viewer.pk == place.player_id
            name = visible_name(name, is_hidden=is_hidden, is_viewer=is_viewer)
            line = Line(place, name, has_left, Entrant.record_of(season, columns))
            if season.placed_by_mean_skill:
                # The stored score only keeps the order. The figure shown is the mean of the days.
                line = line._replace(place=place._replace(score=line.record.card.accuracy.mean))
            lines.append(line)
    return lines


def lines_through(season: Season, day: date) -> list[Line]:
    """Return the whole standings as they were when a day closed."""
    lines = {each.place.entrant_id: each for each in lines_of(season, places_of(season), None)}
    period, places = Period("all", "", season.first_day, day), []
    for place, _name, _has_left, record in lines.values():
        card = record.card.during(period)
        if card.cleared.marks:
            figures = figures_of(season, card)
            places.append(Place(place.entrant_id, place.player_id, *figures, place.is_withdrawn))
    least_days = season.ranked_by.season_least_days(season.days.index(day) + 1)
    places = ranked_places(places, least_days)
    return [lines[each.entrant_id]._replace(place=each) for each in places]


def places_on(season: Season, day: date) -> list[Place]:
    """Return the places of those who have this day: by cards cleared, then voided or opened."""
    marks = season.entrants.filter(is_shown=True).values_list(
        "pk",
        Substr("cleared", (day - season.first_day).days + 1, 1),
        ExpressionWrapper(Q(uncounted__has_key=day.isoformat()), BooleanField()),
    )
    order = {}
    for entrant_id, mark, is_uncounted in marks:
        cleared = DailyValues.read(day, mark).on(day)
        if cleared is not None or is_uncounted:
            order[entrant_id] = 1 if cleared is None else -cleared
    listed = [each for each in places_of(season) if each.entrant_id in order]
    return sorted(listed, key=lambda each: order[each.entrant_id])


def can_catch_up(season: Season, place: Place, record: Record) -> bool:
    """Say whether an entrant who played every day that is left would end the season ranked."""
    if season.finished_at:
        return place.is_ranked
    is_today_open = season.counts(season.today) and record.outcome(season.today) is None
    days_left = season.count_days_after(season.today) + is_today_open
    return place.days + days_left >= season.least_days_at_end


def figures_of(season: Season, card: Scorecard) -> tuple[int | None, int, int]:
    """Work out the `score`, `days` and `days_measured` of an entrant's scorecard."""
    measure = season.ranked_by
    values = measure.values(card)
    return measure.score(values.best(season.best_days)), card.cleared.days, values.days


def cells_of(season: Season, record: Record, days: Iterable[date]) -> list[Cell | None]:
    """Return an entrant's cell for each of these days, or None where nothing happened."""
    measure = season.ranked_by
    values = measure.values(record.card)
    counted = values.best(season.best_days)

    def cell(day: date) -> Cell | None:
        if (value := counted.on(day)) is not None:
            return Cell(State.COUNTED, value)
        state = record.state(day, values, counted)
        if state is State.VOIDED and (outcome := record.outcome(day)):
            return Cell(state, measure.values(Scorecard().with_outcome(day, outcome)).on(day))
        return Cell(state, values.on(day)) if state else None

    return [cell(day) for day in days]


def champions_of(seasons: Sequence[Season], viewer: Player | None) -> dict[UUID, list[str | None]]:
    """Return the names of each season's champions. The list is empty until it has finished."""
    champions = Entrant.objects.filter(
        season__in=[each.pk for each in seasons if each.finished_at], is_champion=True
    )
    names = defaultdict(list)
    columns = ("season", "player", "player__username", "player__is_hidden")
    for season_id, player_id, name, is_hidden in champions.order_by("pk").values_list(*columns):
        is_viewer = viewer is not None and viewer.pk == player_id
        names[season_id].append(visible_name(name, is_hidden=bool(is_hidden), is_viewer=is_viewer))
    return {each.pk: names[each.pk] for each in seasons}


def voided_among(lines: Sequence[Line], days: Sequence[date], most: int = 50) -> list[Voided]:
    """Return the owner's reasons for the games voided on these lines and days, latest first."""
    by_id = {each.place.entrant_id: each for each in lines if any(each.record.uncounted.values())}
    if not by_id:
        return []
    notes = EntrantDay.objects.filter(entrant__in=list(by_id), day__in=days).exclude(void_reason="")
    rows = notes.order_by("-day", "pk").values_list("entrant", "day", "void_reason")[:most]
    return [
        Voided(by_id[entrant_id], day, gettext(reason) if reason == ARRIVED_LATE else reason)
        for entrant_id, day, reason in rows
    ]


@prepared
def _totals(season_id: UUID) -> QuerySet[Entrant, Any]:
    columns = ("pk", "player", "score", "days", "days_measured", "is_withdrawn")
    return Entrant.objects.filter(season=season_id, is_shown=True).values_list(*columns)


@prepared
def _records(entrant_ids: list[int]) -> QuerySet[Entrant, Any]:
    columns = ("player__username", "player__is_hidden", "has_left", *Entrant.RECORD_COLUMNS)
    return Entrant.objects.filter(pk__in=entrant_ids).values_list("pk", *columns)
