"""Reads how a day's first tries played each round, so that a review can compare with them."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import TypedDict

from django.db.models import QuerySet

from games.engine import DEAL, RULE_SETS, Position, write
from games.models import Deal, Game, Kind, RoundChoice


class Crowd(TypedDict):
    """The first tries that reached a round's position, and those that played it alike."""

    players: int
    same: int


def rounds_played(game: Game) -> Iterator[tuple[str, str]]:
    """Yield a key of the table before and after each round, whatever the order of its moves."""
    position = start = Position.opening(game.deck, RULE_SETS[game.rules])
    for move in game.log:
        if move == DEAL:
            yield _key(start), _key(position)
            position = start = position.play(move)
        else:
            position = position.play(move)
    # Ending the game gets its own key, so that it is not counted with dealing on the same table.
    yield _key(start), _key(position, stopped=bool(position.stock))


def counted_games(deal: Deal) -> QuerySet[Game]:
    people = deal.games.filter(player__is_bot=False, player__is_hidden=False)
    return people.filter(kind=Kind.FIRST, voided=False)


def crowd_of(game: Game) -> list[Crowd] | None:
    """Return the crowd of each of a game's rounds, or None until its day has been counted."""
    if game.deal is None or not game.deal.choices_counted:
        return None
    rounds = list(rounds_played(game))
    choices = list(
        RoundChoice.objects.filter(deal=game.deal, before__in=[before for before, _ in rounds])
    )
    crowd: list[Crowd] = [
        {
            "players": sum(each.players for each in choices if each.before == before),
            "same": sum(
                each.players for each in choices if (each.before, each.after) == (before, after)
            ),
        }
        for before, after in rounds
    ]
    # Release 1.0 did not count stops separately, so on its days only this game's stop is known.
    if not crowd[-1]["same"] and counted_games(game.deal).filter(pk=game.pk).exists():
        crowd[-1]["same"] = min(1, crowd[-1]["players"])
    return crowd


def _key(position: Position, *, stopped: bool = False) -> str:
    table = "/".join([str(len(position.stock)), *map(write, position.piles)]) + "." * stopped
    return blake2b(table.encode(), digest_size=8).hexdigest()
