"""Reading a season's stored standings.

Ranks come from one short row for each entrant. Names and days are read only for the rows shown.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import product, starmap
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.db.models.functions import Substr
from django.utils.translation import gettext

from common.players.models import Player
from leaderboards.periods import Period
from leaderboards.scorecards import DailyValues, Scorecard
from leaderboards.seasons.cells import Record, SeasonRow, State, rank_rows
from leaderboards.seasons.models import ARRIVED_LATE, Entrant, EntrantDay, Season
from leaderboards.seasons.visibility import visible_name


class Cell(NamedTuple):
    """One day of a row. `value` is the day's value under the season's measure, if it has one."""

    state: State
    value: int | None


class Voided(NamedTuple):
    row: SeasonRow
    day: date
    reason: str
    # The league's owner cannot undo what the site's operator has voided.
    is_by_operator: bool = False


def standings_of(season: Season) -> list[SeasonRow]:
    """Rank everyone who has played a day or opened a sealed deal."""
    least_days = season.ranked_by.season_least_days(len(season.closed_days))
    columns = ("pk", "player", "score", "days", "days_measured", "is_withdrawn")
    totals = season.entrants.filter(is_shown=True).values_list(*columns)
    return rank_rows(starmap(SeasonRow, totals), least_days)


def with_details(
    season: Season, rows: Sequence[SeasonRow], viewer: Player | None
) -> list[SeasonRow]:
    """Return these rows with their entrants' names and days."""
    entrants = Entrant.objects.filter(pk__in=[row.entrant_id for row in rows])
    names = ("pk", "player__username", "player__is_hidden", "has_left", *Entrant.RECORD_COLUMNS)
    details = {each[0]: each[1:] for each in entrants.values_list(*names)}
    detailed = []
    for row in rows:
        if row.entrant_id not in details:
            continue
        name, is_hidden, has_left, *columns = details[row.entrant_id]
        is_viewer = viewer is not None and viewer.pk == row.player_id
        name = visible_name(name, is_hidden=is_hidden, is_viewer=is_viewer)
        record = Entrant.record_of(season, columns)
        # In such a season, the stored score only keeps the order. The days' mean is shown.
        score = record.card.accuracy.mean if season.placed_by_mean_skill else row.score
        detailed.append(row._replace(name=name, has_left=has_left, record=record, score=score))
    return detailed


def standings_through(season: Season, day: date) -> list[SeasonRow]:
    """Return the whole standings, with details, as they were when a day closed."""
    period, rows = Period("all", "", season.first_day, day), []
    for row in with_details(season, standings_of(season), None):
        card = row.record.card.during(period)
        if card.cleared.marks:
            score, days, days_measured = figures_of(season, card)
            rows.append(row._replace(score=score, days=days, days_measured=days_measured))
    return rank_rows(rows, season.ranked_by.season_least_days(season.days.index(day) + 1))


def standings_on(season: Season, day: date) -> list[SeasonRow]:
    """Return the rows of those who have this day: by cards cleared, then voided or opened."""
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
    listed = [each for each in standings_of(season) if each.entrant_id in order]
    return sorted(listed, key=lambda each: order[each.entrant_id])


def can_catch_up(season: Season, row: SeasonRow, record: Record) -> bool:
    """Say whether an entrant who played every day that is left would end the season ranked."""
    if season.finished_at:
        return row.is_ranked
    is_today_open = season.counts(season.today) and record.outcome(season.today) is None
    days_left = season.count_days_after(season.today) + is_today_open
    return row.days + days_left >= season.least_days_at_end


def figures_of(season: Season, card: Scorecard) -> tuple[int | None, int, int]:
    """Work out the `score`, `days` and `days_measured` of an entrant's scorecard."""
    measure = season.ranked_by
    values = measure.values(card)
    return measure.score(values.best(season.best_days)), card.cleared.days, values.days


def total_of(season: Season, row: SeasonRow) -> float | None:
    """Return the `total` that the API and files give. Under accuracy, it is the mean skill."""
    if season.ranked_by.needs_skill:
        return row.record.card.mean_skill
    return None if row.score is None else season.ranked_by.figure(row.score)


def cells_of(season: Season, record: Record, days: Iterable[date]) -> list[Cell | None]:
    """Return an entrant's cell for each of these days, or None where nothing happened."""
    measure = season.ranked_by
    values = measure.values(record.card)
    counted = values.best(season.best_days)

    def cell(day: date) -> Cell | None:
        if (value := counted.on(day)) is not None:
            return Cell(State.COUNTED, value)
        if record.card.cleared.on(day) is not None:
            value = values.on(day)
            return Cell(State.UNMEASURED if value is None else State.DROPPED, value)
        if voided := record.outcome(day):
            return Cell(State.VOIDED, measure.values(Scorecard().with_outcome(day, voided)).on(day))
        return Cell(State.OPENED, None) if day.isoformat() in record.uncounted else None

    return [cell(day) for day in days]


def champions_of(seasons: Sequence[Season], viewer: Player | None) -> dict[UUID, list[str | None]]:
    """Return the names of each season's champions. The list is empty until it has finished."""
    champions = Entrant.objects.filter(
        season__in=[each.pk for each in seasons if each.finished_at], is_champion=True
    )
    names: dict[UUID, list[str | None]] = {each.pk: [] for each in seasons}
    columns = ("season", "player", "player__username", "player__is_hidden")
    for season_id, player_id, name, is_hidden in champions.order_by("pk").values_list(*columns):
        is_viewer = viewer is not None and viewer.pk == player_id
        names[season_id].append(visible_name(name, is_hidden=bool(is_hidden), is_viewer=is_viewer))
    return names


def voided_among(rows: Sequence[SeasonRow], days: Sequence[date], most: int = 50) -> list[Voided]:
    """Return the reasons for the games voided on these rows and days, latest first."""
    by_id = {each.entrant_id: each for each in rows if any(each.record.uncounted.values())}
    if not by_id:
        return []
    notes = EntrantDay.objects.filter(entrant__in=list(by_id), day__in=days).exclude(void_reason="")
    voided = {
        (entrant_id, day): Voided(
            by_id[entrant_id], day, gettext(reason) if reason == ARRIVED_LATE else reason
        )
        for entrant_id, day, reason in notes.values_list("entrant", "day", "void_reason")
    }
    by_operator = gettext("Whoever runs this site has voided it.")
    for row, day in product(by_id.values(), days):
        if row.record.uncounted.get(day.isoformat()):
            voided.setdefault((row.entrant_id, day), Voided(row, day, by_operator, True))
    return sorted(voided.values(), key=lambda each: each.day, reverse=True)[:most]
