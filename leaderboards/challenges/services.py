"""Making, answering and withdrawing challenges. Each service is safe to repeat."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from common.batches import read_each
from common.errors import Forbidden
from common.players.models import Player
from common.players.selectors import lock_players
from games.models import Game
from games.refusals import Refusal
from leaderboards.challenges.models import Answer, Challenge
from leaderboards.challenges.selectors import answers_between, code_for
from leaderboards.challenges.visibility import game_to_compare, may_be_shared


def share(game: Game) -> tuple[Challenge, bool]:
    """Return the live challenge of a player's own game, and whether it had to be made."""
    if not game.is_over:
        raise Refusal("game_in_progress", _("Finish the game before you share it."), game)
    if not may_be_shared(game):
        raise Forbidden(_("A voided game, or one on a season’s own deal, cannot be a challenge."))
    with transaction.atomic():
        lock_players([game.player_id])
        return Challenge.objects.get_or_create(code=code_for(game), game=game)


def withdraw(game: Game) -> None:
    """Stop a game's link from working. Sharing the game again makes a new link."""
    game.challenges.update(is_withdrawn=True)


def answer(challenge: Challenge, game: Game) -> Answer:
    """Record a finished game as an answer, which the challenge's sender is then told of."""
    return Answer.objects.get_or_create(challenge=challenge, game=game)[0]


def keep_one_answer_each(player: Player, challenges: Iterable[Challenge]) -> None:
    """Leave a player one answer to each challenge, after they have taken over a guest's games."""
    for challenge in challenges:
        game = game_to_compare(challenge, player)
        challenge.answers.filter(game__player=player).exclude(game=game).delete()
        if game:
            answer(challenge, game)


def mark_seen(answers: Iterable[Answer]) -> None:
    """Note that the sender has looked at these answers, so that they are no longer announced."""
    if unseen := [each.pk for each in answers if not each.is_seen]:
        Answer.objects.filter(pk__in=unseen).update(is_seen=True)


def end_running_score(player: Player, friend_id: int) -> None:
    """End the running score for both players, until one answers another of the other's links."""
    between = answers_between(player, friend_id).values_list("pk", flat=True)
    Answer.objects.filter(pk__in=list(between)).update(keeps_score=False, is_seen=True)


def audit_challenges(*, mend: bool) -> Iterator[str]:
    """Yield each answer that is not a finished game on its challenge's deal. `mend` deletes it."""
    for each in read_each(Answer.objects.select_related("game", "challenge__game"), 1000):
        deals = {
            (game.deal_id, game.number, game.rules) for game in (each.game, each.challenge.game)
        }
        if len(deals) > 1 or not (each.game.is_over and each.challenge.game.is_over):
            yield f"answer {each.pk}: its games are not two finished games on one deal"
            if mend:
                Answer.objects.filter(pk=each.pk).delete()
