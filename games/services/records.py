"""Changes to stored games that are not play: voiding, adopting and auditing."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q

from acesup_site.common.players import Player, lock_players
from games.engine import EngineError, Status
from games.models import Game, Kind
from games.scorekeeper import scorekeeper


@transaction.atomic
def set_voided(game: Game, *, voided: bool) -> None:
    """A voided first try leaves the boards, but is still the player's first try."""
    players = lock_players([game.player_id])
    Game.objects.filter(pk=game.pk).update(voided=voided)
    scorekeeper().results_changed(players, None)


@transaction.atomic
def adopt_games(player: Player, guest: Player) -> None:
    """Give `player` the guest's games, except where they would make a second try of a day."""
    players = lock_players([player.pk, guest.pk])
    own = player.games.filter(deal__isnull=False)
    second_try = Q(deal__in=own.filter(kind=Kind.FIRST).values("deal")) & ~Q(kind=Kind.PRACTICE)
    second_unfinished = Q(deal__in=own.filter(finished_at=None).values("deal"), finished_at=None)
    guest.games.exclude(second_try).exclude(second_unfinished).update(player=player)
    scorekeeper().results_changed(players, None)


def audit_games(*, mend: bool) -> Iterator[str]:
    """Replay every log, and tell of each stored score or status that differs."""
    games = Game.objects.select_related("deal").order_by("pk")
    batch = list(games[:2000])
    while batch:
        for game in batch:
            if difference := _audit_game(game, mend=mend):
                yield f"game {game.id}: {difference}"
        batch = list(games.filter(pk__gt=batch[-1].pk)[:2000])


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
