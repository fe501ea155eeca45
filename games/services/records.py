"""Changes to stored games that are not play: voiding, adopting and auditing."""

from collections.abc import Iterator
from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.batches import read_each
from common.players.models import Player
from common.players.selectors import lock_players
from games.engine import EngineError, Status
from games.models import Deal, Game, Kind, Series
from games.scorekeeper import scorekeeper
from games.selectors.bonus import day_progress
from games.selectors.games import reloaded
from games.services.deadlines import stop_games


def set_voided(game: Game, *, voided: bool) -> None:
    """Take a game off the boards, or put it back.

    A voided first try still uses up the first try. Its day's later bonus games go and come with it.
    """
    with transaction.atomic():
        players = lock_players([game.player_id])
        if Game.objects.filter(pk=game.pk, player=game.player_id).update(voided=voided):
            scorekeeper().results_changed(players, [game.deal] if game.deal else [])
            return
    # Signing in has given the game to another player meanwhile, whose lock is needed.
    set_voided(reloaded(game), voided=voided)


@transaction.atomic
def adopt_games(player: Player, guest: Player) -> list[date]:
    """Give `player` all of the guest's games. Returns the date of each that no longer counts.

    Those are the games of deals on which `player` has a first try, and the bonus games that such
    a try has failed to open. They are kept as practice.
    """
    players, now = lock_players([player.pk, guest.pk]), timezone.now()
    if player.pk == guest.pk:
        return []
    own, adopted = player.games.filter(deal__isnull=False), guest.games.all()
    second_tries = adopted.exclude(kind=Kind.PRACTICE).filter(
        deal__in=own.filter(kind=Kind.FIRST).values("deal")
    )
    bonus_games = adopted.filter(kind=Kind.FIRST, deal__series__in=Series.BONUS)
    shared_days = second_tries.filter(deal__series__in=Series.ON_BOARDS).values("deal__date")
    in_doubt = list(bonus_games.filter(deal__date__in=shared_days).values_list("pk", "deal__date"))
    unranked = _keep_as_practice(second_tries, now)
    # A player may have only one unfinished game on a deal. Of two, the practice game is ended.
    for yielding, other in ((adopted, own), (own, adopted)):
        unfinished = other.filter(finished_at=None).values("deal")
        stop_games(yielding.filter(kind=Kind.PRACTICE, deal__in=unfinished), now)
    deals = list(Deal.objects.filter(pk__in=adopted.values("deal")).only("series", "date"))
    adopted.update(player=player)
    for game_id, day in in_doubt:
        reached = day_progress(player, day).games
        # While the player's own game is unfinished, it may yet open the guest's.
        if reached and reached[-1].is_over:
            unopened = player.games.filter(pk=game_id).exclude(pk__in=[each.pk for each in reached])
            unranked += _keep_as_practice(unopened.filter(kind=Kind.FIRST), now)
    scorekeeper().results_changed(players, deals)
    return unranked


def _keep_as_practice(games: QuerySet[Game], now: datetime) -> list[date]:
    dates = list(games.values_list("deal__date", flat=True))
    stop_games(games, now)
    games.update(kind=Kind.PRACTICE)
    return dates


def audit_games(*, mend: bool) -> Iterator[str]:
    """Replay every log, and yield each stored score or status that differs."""
    for game in read_each(Game.objects.select_related("deal"), 2000):
        if difference := _audit_game(game, mend=mend):
            yield f"game {game.id}: {difference}"


def _audit_game(game: Game, *, mend: bool) -> str | None:
    try:
        position = game.position
    except EngineError as error:
        return None if game.voided else f"its log is refused, so void it. {error}"
    stopped_early = game.is_over and position.status is Status.PLAYING
    status = Status.ENDED if stopped_early else position.status
    if (game.cleared, game.status) == (position.cleared, status):
        return None
    if mend:
        unchanged = Game.objects.filter(pk=game.pk, moves=game.moves, status=game.status)
        unchanged.update(cleared=position.cleared, status=status.value)
    return f"stored as {game.cleared} {game.status}, replays to {position.cleared} {status}"
