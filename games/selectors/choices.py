"""Which way a day's players went in each round."""

from collections.abc import Iterator
from hashlib import blake2b

from games.engine import DEAL, RULE_SETS, Position, write
from games.models import Game, RoundChoice


def rounds_played(game: Game) -> Iterator[tuple[str, str]]:
    """Each round as keys of the table before and after it. The order of moves does not matter."""
    position = start = Position.opening(game.deck, RULE_SETS[game.rules])
    for move in game.log:
        if move == DEAL:
            yield _key(start), _key(position)
            position = start = position.play(move)
        else:
            position = position.play(move)
    yield _key(start), _key(position)


def crowd_of(game: Game) -> list[dict[str, int]] | None:
    """For each round, the first tries that stood in its position, and those that left it alike."""
    if game.deal is None or not game.deal.choices_counted:
        return None
    rounds = list(rounds_played(game))
    choices = list(
        RoundChoice.objects.filter(deal=game.deal, before__in=[before for before, _ in rounds])
    )
    return [
        {
            "players": sum(each.players for each in choices if each.before == before),
            "same": sum(
                each.players for each in choices if (each.before, each.after) == (before, after)
            ),
        }
        for before, after in rounds
    ]


def _key(position: Position) -> str:
    table = "/".join([str(len(position.stock)), *map(write, position.piles)])
    return blake2b(table.encode(), digest_size=8).hexdigest()
