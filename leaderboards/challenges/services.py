"""Making, answering and withdrawing challenges. Each service is safe to repeat."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from common.errors import Forbidden
from common.players.models import Player
from common.players.selectors import lock_players
from games.models import Game
from games.refusals import Refusal
from leaderboards.challenges.models import Answer, Challenge
from leaderboards.challenges.selectors import (
    answers_between,
    code_for,
    finished_answers,
    of_answering_game,
)
from leaderboards.challenges.visibility import may_be_shared


def share(game: Game) -> tuple[Challenge, bool]:
    """Return the live challenge of a player's own game, and whether it had to be made."""
    if not game.is_over:
        raise Refusal("game_in_progress", _("Finish the game before you share it."), game)
    if not may_be_shared(game):
        raise Forbidden(
            _("A challenge needs a game on a daily or practice deal that is not voided.")
        )
    with transaction.atomic():
        lock_players([game.player_id])
        return Challenge.objects.get_or_create(code=code_for(game), game=game)


def withdraw(game: Game) -> None:
    """Stop a game's link from working. Sharing the game again makes a new link."""
    with transaction.atomic():
        game.challenges.update(is_withdrawn=True)
        finished = finished_answers().filter(challenge__game=game).values("pk")
        Answer.objects.filter(challenge__game=game).exclude(pk__in=finished).delete()


def record_opened(player: Player, codes: Iterable[str]) -> None:
    """Record that a player opened these links. Their senders are told when the game is over."""
    links = Challenge.objects.filter(code__in=codes, is_withdrawn=False)
    if new := list(links.exclude(game__player=player).exclude(answers__player=player)):
        with transaction.atomic():
            # Signing in, in another tab, may have just deleted a guest.
            if lock_players([player.pk]):
                answers = [Answer(challenge=each, player=player) for each in new]
                Answer.objects.bulk_create(answers, ignore_conflicts=True)


def adopt_answers(player: Player, guest: Player) -> None:
    """Give `player` the links that a guest opened. Call it before they take over the games."""
    adopted = guest.answers.exclude(challenge__in=player.answers.values("challenge"))
    # Where the account has a game of its own, the sender has yet to see that one.
    played = adopted.alias(game=of_answering_game(F("pk"), player.pk))
    played.filter(game__isnull=False).update(is_seen=False)
    adopted.update(player=player)


def mark_seen(answers: Iterable[Answer]) -> None:
    """Note that the sender has looked at these answers, so that they are no longer announced."""
    if unseen := [each.pk for each in answers if not each.is_seen]:
        Answer.objects.filter(pk__in=unseen).update(is_seen=True)


def end_running_score(player: Player, friend_id: int) -> None:
    """End the running score for both players, until one answers another of the other's links."""
    between = answers_between(player).filter(friend=friend_id).values("pk")
    Answer.objects.filter(pk__in=between).update(keeps_score=False, is_seen=True)


def audit_challenges(*, mend: bool) -> Iterator[str]:
    """Yield each challenge whose game is not over. `mend` deletes it, with its answers.

    An answer stores nothing of its game, so it cannot disagree with one.
    """
    for each in list(Challenge.objects.filter(game__finished_at=None)):
        yield f"challenge of game {each.game_id}: its game is not over"
        if mend:
            each.delete()
