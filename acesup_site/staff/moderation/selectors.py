"""What a player may report, and the operator's queue and log."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from acesup_site.staff.moderation.models import Action, Report
from acesup_site.staff.scouting.suspects import Suspect, signs_of
from common.batches import read_each
from common.players.models import Player
from games.models import Deal, Game, Kind, Series
from games.selectors.deals import opened_deals

_DAYS_OFFERED = 7
_REPORTS_SHOWN = 5


class Case(NamedTuple):
    """The open reports of one thing: a player's name, or one of their games."""

    player: Player
    game: Game | None
    reporters: int
    since: datetime
    # The latest few reports, those with a note first.
    reports: list[Report]
    signs: Suspect | None


def may_report(player: Player, viewer: Player | None) -> bool:
    """Whether `player` is someone else, whose name others can see."""
    return bool(player.is_listed and player != viewer)


def may_report_game(game: Game, viewer: Player | None) -> bool:
    """Whether a game is someone else's, and on the site's boards, which no sealed game is."""
    is_ranked = game.is_over and game.counts and not game.voided
    return bool(
        is_ranked and game.deal and game.deal.is_on_boards and may_report(game.player, viewer)
    )


def recent_ranked_games(player: Player) -> list[Game]:
    """Return the games that count among a player's last seven days, newest first."""
    days = list(opened_deals().values_list("date", flat=True)[:_DAYS_OFFERED])
    deals = Deal.objects.filter(series__in=Series.ON_BOARDS, date__in=days)
    games = player.games.filter(
        deal__in=deals, kind=Kind.FIRST, finished_at__isnull=False, voided=False
    )
    return list(games.select_related("deal").order_by("-deal__date", "-started_at"))


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(action=None, player__removed_at=None, reporter__removed_at=None)


def open_case_count() -> int:
    """Return how many names and games have an open report."""
    return open_reports().values("player", "game").distinct().count()


def open_case_rows() -> QuerySet[Report, Any]:
    """Return a row for each case of the queue: the most reported first, and then the oldest."""
    merged = open_reports().values("player", "game")
    counted = merged.annotate(reporters=Count("reporter", distinct=True), since=Min("created_at"))
    return counted.order_by("-reporters", "since")


def cases_of(rows: Sequence[dict[str, Any]]) -> list[Case]:
    """Load the reports and the signs of scouting for some of `open_case_rows`."""
    player_ids = {row["player"] for row in rows}
    shown: dict[tuple[Any, Any], list[Report]] = {}
    for report in _first_reports(player_ids):
        shown.setdefault((report.player_id, report.game_id), []).append(report)
    signs = signs_of(player_ids)
    return [
        Case(
            player=reports[0].player,
            game=reports[0].game,
            reporters=row["reporters"],
            since=row["since"],
            reports=reports,
            signs=signs.get(row["player"]),
        )
        for row in rows
        # Another operator may have closed the case between the two queries.
        if (reports := shown.get((row["player"], row["game"])))
    ]


def logged_actions() -> QuerySet[Action]:
    """Return the moderation log, newest first."""
    related = ("player", "game__deal", "taken_by", "undone_by")
    return Action.objects.select_related(*related).order_by("-pk")


def reset_names(player: Player) -> list[str]:
    """Return the names that an operator has taken from a player, and not given back."""
    resets = Action.objects.filter(player=player, kind=Action.Kind.RESET_NAME, undone_at=None)
    return list(resets.values_list("name", flat=True))


def exported_reports(player: Player) -> Iterator[dict[str, Any]]:
    """Yield the reports that a player has made. Those about them would tell who made them."""
    for each in read_each(Report.objects.filter(reporter=player), 200):
        subject = "game" if each.game_id else "name"
        yield {"of": subject, "player": each.name, "note": each.note, "at": each.created_at}


def exported_actions(player: Player) -> QuerySet[Action, Any]:
    """Return what operators have done to a player's name, account and games."""
    actions = Action.objects.filter(player=player).exclude(kind=Action.Kind.DISMISS)
    return actions.order_by("pk").values("kind", "name", "game", "taken_at", "undone_at")


def _first_reports(player_ids: set[int]) -> QuerySet[Report]:
    reports = open_reports().filter(player__in=player_ids).alias(is_bare=Q(note=""))
    place = Window(RowNumber(), partition_by=[F("player"), F("game")], order_by=["is_bare", "-pk"])
    first = reports.annotate(place=place).filter(place__lte=_REPORTS_SHOWN)
    return first.select_related("reporter", "player", "game__deal").order_by("place")
