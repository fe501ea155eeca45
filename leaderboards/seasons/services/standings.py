"""Keeps each entrant's stored standing equal to what their games and the owner's notes imply.

Every change locks the entrant's row, then reads the games and notes of the days concerned, and
stores the result. Finishing a season locks the same rows, so no change is half counted.
"""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet

from common.players.models import Player
from common.queries import prepared
from games.models import Deal, Game, Kind, Series
from leaderboards.scorecards import Outcome
from leaderboards.seasons.cells import Record
from leaderboards.seasons.models import ARRIVED_LATE, Entrant, EntrantDay, Season
from leaderboards.seasons.selectors.standings import figures_of, standings_of
from leaderboards.seasons.visibility import has_a_line


def results_changed(players: Sequence[Player], deals: Sequence[Deal]) -> None:
    """Bring the players' seasons up to date with their games on these deals."""
    changed = {(deal.series_id, deal.date) for deal in deals}
    named = [player.pk for player in players if not player.is_guest]
    entrants = [
        entrant
        for entrant in _lock_entrants_of(named)
        if any(
            series_id == _series_id(entrant.season) and entrant.season.counts(day)
            for series_id, day in changed
        )
    ]
    refresh(entrants, {day for _series_id, day in changed})


def players_changed(players: Sequence[Player]) -> None:
    """Withdraw players who have been hidden or become bots, and bring back those who return."""
    by_id = {player.pk: player for player in players}
    entrants = _lock_entrants_of(list(by_id))
    for entrant in entrants:
        entrant.is_withdrawn = entrant.has_left or not may_be_ranked(by_id[entrant.player_id or 0])
    store([(entrant, entrant.record) for entrant in entrants])


def reinstate(player: Player) -> None:
    """Give a player who is no longer hidden the places and titles that being hidden cost them."""
    # This locks their running seasons, so that none is made final between the two steps.
    players_changed([player])
    lost = Entrant.objects.filter(player=player, is_final=True, is_withdrawn=True, has_left=False)
    for entrant in lost.order_by("season") if may_be_ranked(player) else ():
        make_final(entrant.season, returning=entrant)


def make_final(season: Season, returning: Entrant | None = None) -> None:
    """Fix a season's standings and name its champions, with a `returning` entrant ranked again."""
    # The champions are read after the entrants are locked, so they reflect every earlier void.
    list(season.entrants.select_for_update().order_by("pk").values_list("pk"))
    if returning:
        returning.is_withdrawn = False
        returning.is_shown = has_a_line(season, returning.record, is_withdrawn=False)
        returning.save(update_fields=["is_withdrawn", "is_shown"])
    season.entrants.update(is_final=True, is_champion=False)
    leaders = [row.entrant_id for row in standings_of(season) if row.is_ranked and row.rank == 1]
    season.entrants.filter(pk__in=leaders).update(is_champion=True)


def void_late_arrivals(player: Player, guest: Player) -> None:
    """Void the guest's games in those of the player's seasons that are over. Owners can undo that.

    Call it just before the player takes over the games. Otherwise a player could wait for the
    standings before choosing which game to bring.
    """
    first_tries = Game.objects.filter(kind=Kind.FIRST, deal__series=Series.SITE)
    played = first_tries.filter(player=player).values("deal")
    brought = first_tries.filter(player=guest).exclude(deal__in=played)
    days = list(brought.values_list("deal__date", flat=True))
    notes = [
        EntrantDay(entrant=entrant, day=day, void_reason=ARRIVED_LATE)
        for entrant in _lock_entrants_of([player.pk])
        if entrant.season.is_over and not entrant.season.sealed
        for day in filter(entrant.season.counts, days)
    ]
    EntrantDay.objects.bulk_create(
        notes,
        update_conflicts=True,
        unique_fields=["entrant", "day"],
        update_fields=["void_reason"],
    )


def may_be_ranked(player: Player) -> bool:
    return bool(player.is_listed and not player.is_bot)


def lock_entrants(season: Season, **which: Any) -> list[Entrant]:
    """Read the entrants that match a filter, and hold them until the transaction ends."""
    entrants = season.entrants.filter(is_final=False, **which)
    return list(entrants.select_for_update().order_by("pk"))


def refresh(entrants: Sequence[Entrant], days: Collection[date]) -> None:
    """Work out these days of locked entrants again. Days that do not count are cleared."""
    if not entrants:
        return
    player_ids = list({each.player_id for each in entrants if each.player_id})
    series_ids = list({_series_id(each.season) for each in entrants})
    rows = _games(player_ids, series_ids, [*days])
    games = {
        (series_id, player_id, day): (Outcome.of(cleared, skill), voided)
        for series_id, player_id, day, cleared, skill, voided in rows
    }
    notes = _notes([entrant.pk for entrant in entrants], min(days), max(days))
    reasons = {(entrant_id, day): reason for entrant_id, day, reason in notes}
    records = []
    for entrant in entrants:
        season, record = entrant.season, entrant.record
        for day in days:
            if not season.counts(day):
                record = record.with_day(day, None)
                continue
            # A deleted account's games are gone, and its stored results stand in for them.
            stored = None if entrant.player_id else record.outcome(day)
            key = (_series_id(season), entrant.player_id, day)
            outcome, voided = games.get(key, (stored, False))
            reason = reasons.get((entrant.pk, day))
            is_voided, is_opened = voided or bool(reason), season.sealed and reason is not None
            record = record.with_day(day, outcome, is_voided=is_voided, is_opened=is_opened)
        records.append((entrant, record))
    store(records)


def store(records: Sequence[tuple[Entrant, Record]]) -> None:
    """Store a record on each locked entrant, together with the totals that follow from it."""
    for entrant, record in records:
        season = entrant.season
        entrant.cleared, entrant.skill, entrant.accuracy = (
            each.written_from(season.first_day) for each in record.card[: len(Outcome._fields)]
        )
        entrant.uncounted = record.uncounted
        entrant.score, entrant.days, entrant.days_measured = figures_of(season, record.card)
        entrant.is_shown = has_a_line(season, record, is_withdrawn=entrant.is_withdrawn)
    # The rows exist, so this only updates. `bulk_update` would double the cost of ending a game.
    Entrant.objects.bulk_create(
        [entrant for entrant, _record in records],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["has_left", *Entrant.RECORD_COLUMNS, *Entrant.TOTAL_COLUMNS],
    )


def _series_id(season: Season) -> str:
    return season.series_id or Series.SITE


@prepared
def _games(player_ids: list[int], series_ids: list[str], days: list[date]) -> QuerySet[Game, Any]:
    deals = Deal.objects.filter(series__pk__in=series_ids, date__in=days)
    games = Game.objects.filter(
        player__pk__in=player_ids, deal__in=deals, kind=Kind.FIRST, finished_at__isnull=False
    )
    return games.values_list("deal__series", "player", "deal__date", "cleared", "skill", "voided")


@prepared
def _notes(entrant_ids: list[int], first: date, last: date) -> QuerySet[EntrantDay, Any]:
    notes = EntrantDay.objects.filter(entrant__pk__in=entrant_ids, day__gte=first, day__lte=last)
    return notes.values_list("entrant", "day", "void_reason")


@prepared
def _lock_entrants_of(player_ids: list[int]) -> QuerySet[Entrant]:
    # A season on the site's deals stops following a player who has left its league.
    is_followed = Q(has_left=False) | Q(season__series__isnull=False)
    entrants = Entrant.objects.filter(is_followed, player__pk__in=player_ids, is_final=False)
    return entrants.select_related("season").select_for_update(of=["self"]).order_by("pk")
