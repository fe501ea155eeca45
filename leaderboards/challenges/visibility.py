"""Who may make a challenge, and what its link shows to whom."""

from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from games.engine import Status
from games.models import Game
from games.selectors.visibility import may_see_hindsight
from leaderboards.challenges.models import Challenge


def may_be_shared(game: Game) -> bool:
    """Whether a game can be a challenge. A sealed deal is only for its season's players."""
    return game.is_over and not game.voided and (game.deal is None or game.deal.is_daily)


def live_challenge(code: str) -> Challenge:
    """The challenge of a link. Raises `NotFound`, which says what became of any other."""
    challenges = Challenge.objects.select_related("game__deal", "game__player")
    if not (challenge := challenges.filter(code=code.lower()).first()):
        detail = _(
            "There is no such challenge. The link may be cut short, or its game was deleted. "
            "Ask your friend to share it again, or play today’s deal."
        )
        raise NotFound(detail)
    if challenge.is_withdrawn or not may_be_shared(challenge.game):
        detail = _("This challenge was withdrawn. Ask for a new link, or play today’s deal.")
        raise NotFound(detail)
    return challenge


def may_see_tables(mine: Game) -> bool:
    """Whether a game's player may see the tables of the game that it is compared with.

    Until the deal settles, that takes a game played to its end. Otherwise guests who each gave up
    a round later could read the other player's whole line.
    """
    return mine.status in (Status.WON, Status.NO_MOVES) or may_see_hindsight(mine, mine.player)


def name_of(player: Player) -> str | None:
    """The name that a friend is shown. A guest has none, and a hidden player's is withheld."""
    return player.username if player.is_listed else None
