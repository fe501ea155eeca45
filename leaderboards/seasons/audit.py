"""Checks what seasons store against the games, by plain sums. It is safe while people play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from statistics import fmean

from django.db import transaction

from common.batches import let_others_write, read_each, read_in_batches
from games.models import Game, Kind
from leaderboards.scorecards import Outcome
from leaderboards.seasons.models import Entrant, EntrantDay, Season
from leaderboards.seasons.selectors.progress import deals_through
from leaderboards.seasons.services import standings
from leaderboards.selectors.leagues import lock_league

_ENTRANTS_PER_BATCH = 50


def audit_seasons(*, mend: bool) -> Iterator[str]:
    """Describe each difference. Final standings are never mended, since a title is for good."""
    for season in read_each(Season.objects.select_related("series", "league"), 100):
        differences = [
            *_audience(season, mend=mend),
            *_entrants(season, mend=mend),
            *_title(season),
        ]
        yield from (f"season {season.pk}: {difference}" for difference in differences)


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


def _entrants(season: Season, *, mend: bool) -> Iterator[str]:
    entrants = season.entrants.select_related("player")
    for batch in read_in_batches(entrants, _ENTRANTS_PER_BATCH):
        # A batch is read without a lock, so a game that ends meanwhile looks like a difference.
        # Each entrant who differs is therefore checked again under their lock.
        for pk in _differences(season, batch):
            with transaction.atomic():
                lock_league(season.league_id)
                current = Season.objects.get(pk=season.pk)
                locked = standings.lock_entrants(current, pk=pk)
                checked = locked or list(current.entrants.filter(pk=pk))
                difference = _differences(current, checked).get(pk)
                if mend and difference and locked:
                    locked[0].is_withdrawn = _should_be_withdrawn(locked[0])
                    standings.refresh(locked, current.days)
            let_others_write()
            if difference:
                yield f"entrant {pk} {difference}"


def _differences(season: Season, entrants: Sequence[Entrant]) -> dict[int, str]:
    games: dict[int, dict[date, tuple[Outcome, bool]]] = defaultdict(dict)
    first_tries = Game.objects.filter(
        deal__in=deals_through(season, season.last_day),
        player__in=[each.player_id for each in entrants if each.player_id],
        kind=Kind.FIRST,
        finished_at__isnull=False,
    )
    columns = ("player", "deal__date", "cleared", "skill", "voided")
    for player_id, day, cleared, skill, is_voided in first_tries.values_list(*columns):
        games[player_id][day or date.min] = Outcome.of(cleared, skill), is_voided
    notes: dict[int, dict[date, str]] = defaultdict(dict)
    for note in EntrantDay.objects.filter(entrant__in=entrants):
        notes[note.entrant_id][note.day] = note.void_reason
    differences = {
        each.pk: _wrong_days(each, games[each.player_id or 0], notes[each.pk]) or _wrong_total(each)
        for each in entrants
    }
    return {pk: difference for pk, difference in differences.items() if difference}


def _wrong_days(
    entrant: Entrant, games: dict[date, tuple[Outcome, bool]], notes: dict[date, str]
) -> str | None:
    season, record = entrant.season, entrant.record
    if entrant.is_final:
        # Games can be voided or measured again after the end, but their cards never change.
        for day, (outcome, _is_voided) in games.items():
            if (stored := record.outcome(day)) and stored.cleared != outcome.cleared:
                return f"has {stored.cleared} on {day}, and their game {outcome.cleared}"
        return None
    if entrant.is_withdrawn != _should_be_withdrawn(entrant):
        return "is wrongly ranked or withdrawn"
    if entrant.player_id is None or (entrant.has_left and not season.sealed):
        return None
    for day in season.days:
        outcome_of_game, is_voided = games.get(day, (None, False))
        stands = outcome_of_game is not None and not (is_voided or notes.get(day))
        is_noted = not stands and (outcome_of_game is not None or (season.sealed and day in notes))
        expected = (outcome_of_game, stands, is_noted)
        is_on_card = record.card.cleared.on(day) is not None
        if (record.outcome(day), is_on_card, day.isoformat() in record.uncounted) != expected:
            return f"has a result for {day} that differs from their game"
    return None


def _wrong_total(entrant: Entrant) -> str | None:
    season, record = entrant.season, entrant.record
    values = [value for _day, value in season.ranked_by.values(record.card).items()]
    has_days = bool(entrant.days or record.uncounted)
    if entrant.is_shown != (has_days and (season.sealed or not entrant.is_withdrawn)):
        return "is wrongly shown or left out"
    score = season.ranked_by.naive_score(sorted(values, reverse=True)[: season.best_days])
    if season.placed_by_mean_skill and values:
        score = round(fmean(points for _day, points in record.card.skill.items()))
    expected = (score, len(list(record.card.cleared.items())), len(values))
    stored = (entrant.score if has_days else score, entrant.days, entrant.days_measured)
    return (
        None if stored == expected else f"has the totals {stored}, and their days make {expected}"
    )


def _should_be_withdrawn(entrant: Entrant) -> bool:
    if entrant.player is None:
        return entrant.is_withdrawn
    return entrant.has_left or not standings.may_be_ranked(entrant.player)


def _title(season: Season) -> Iterator[str]:
    if not season.finished_at:
        return
    least_days = season.ranked_by.season_least_days(len(season.days))
    ranked = season.entrants.filter(is_withdrawn=False, days_measured__gte=least_days)
    scores = {pk: score or 0 for pk, score in ranked.values_list("pk", "score")}
    highest = max(scores.values(), default=0)
    champions = season.entrants.filter(is_champion=True).values_list("pk", flat=True)
    if set(champions) != {pk for pk, score in scores.items() if score == highest}:
        yield "its champions are not the players with the highest total"
