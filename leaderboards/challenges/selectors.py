"""Reading challenges: a game's link, new answers, where two games parted, and running scores."""

from base64 import b32encode
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db.models import Case, F, Max, Q, QuerySet, When
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.players.models import Player
from common.queries import prepared
from games.engine import DEAL, RULE_SETS, Position, rounds_of, tokens
from games.models import Deal, Game, Series
from leaderboards.challenges.models import Answer, Challenge
from leaderboards.challenges.visibility import name_of
from leaderboards.selectors.results import scorecards_of

# Answers are announced only for games on recent daily deals, and for a player's latest games of any
# kind. That keeps the query short, however much the player has practised.
_RECENT_DAYS, _LATEST_GAMES = timedelta(days=30), 100
_MOST_NEWS = 3


class News(NamedTuple):
    """An answer that its challenge's sender has not looked at."""

    name: str | None
    theirs: int
    mine: int
    url: str


class Parting(NamedTuple):
    """The first round that two games on one deal left differently, and the piles that each left.

    If the piles are equal, one game went no further, and `stopped` says which.
    """

    round: int
    mine: list[list[str]]
    theirs: list[list[str]]
    stopped: Literal["mine", "theirs"] | None = None


class RunningScore(NamedTuple):
    """On how many of the days that both played a player beat a friend, lost to them, or tied."""

    won: int
    lost: int
    tied: int


def code_for(game: Game) -> str:
    """The code of a game's live challenge, or the code that a new one will get.

    It is known before the challenge is stored, so that Share need not wait for the network.
    """
    stored = _codes(game.pk)
    if live := next((code for code, is_withdrawn in stored if not is_withdrawn), None):
        return live
    digest = salted_hmac("challenge", f"{game.pk} {len(stored)}", algorithm="sha256").digest()
    return b32encode(digest[:10]).decode().lower()


@prepared
def _codes(game_id: UUID) -> QuerySet[Challenge, tuple[str, bool]]:
    return Challenge.objects.filter(game=game_id).values_list("code", "is_withdrawn")


def news_for(player: Player) -> list[News]:
    """The latest answers to a player's challenges that they have not looked at."""
    return [
        News(name_of(each.game.player), each.game.cleared, each.challenge.game.cleared, each.url)
        for each in _unseen(player.pk, timezone.now().date() - _RECENT_DAYS)
    ]


@prepared
def _unseen(player_id: int, since: date) -> QuerySet[Answer]:
    games = Game.objects.filter(player=player_id).values("pk")
    deals = Deal.objects.filter(series=Series.SITE, date__gte=since).values("pk")
    daily, latest = games.filter(deal__in=deals), games.order_by("-started_at")[:_LATEST_GAMES]
    is_recent = Q(game__in=daily) | Q(game__in=latest)
    live = Challenge.objects.filter(is_recent, is_withdrawn=False).values("pk")
    answers = Answer.objects.filter(challenge__in=live, is_seen=False)
    answers = answers.exclude(game__player=player_id).order_by("-created_at")
    return answers.select_related("game__player", "challenge__game")[:_MOST_NEWS]


def parting_of(mine: Game, theirs: Game) -> Parting | None:
    """Where two games parted, or None if they were played alike to the end."""
    own, other = list(_tables(mine)), list(_tables(theirs))
    for number, (left, right) in enumerate(zip(own, other, strict=False)):
        if left != right:
            return Parting(number, left, right)
    if len(own) == len(other):
        return None
    return Parting(number, left, right, "mine" if len(own) < len(other) else "theirs")


def _tables(game: Game) -> Iterator[list[list[str]]]:
    """The piles at the end of each round."""
    position = Position.opening(game.deck, RULE_SETS[game.rules])
    for number, moves in enumerate(rounds_of(game.log)):
        for move in (DEAL, *moves) if number else moves:
            position = position.play(move)
        yield [tokens(pile) for pile in position.piles]


def challenges_answered_by(player: Player) -> list[Challenge]:
    answered = Answer.objects.filter(game__in=player.games.values("pk")).values("challenge")
    return list(Challenge.objects.filter(pk__in=answered).select_related("game__deal"))


def answers_between(player: Player, friend_id: int | None = None) -> QuerySet[Answer]:
    """The answers that a player gave or got and that keep a score, each with the `friend` in it."""
    games = player.games.values("pk")
    sent = Challenge.objects.filter(game__in=games).values("pk")
    friend = Case(
        When(game__player=player, then=F("challenge__game__player")), default=F("game__player")
    )
    answers = Answer.objects.filter(Q(game__in=games) | Q(challenge__in=sent), keeps_score=True)
    # A player meets themselves by answering as a guest, and then signing in.
    answers = answers.annotate(friend=friend).exclude(friend=player.pk)
    return answers if friend_id is None else answers.filter(friend=friend_id)


def friend_ids(player: Player) -> QuerySet[Answer, int]:
    """The players with whom a player keeps a score, the latest met first."""
    latest = answers_between(player).values("friend")  # type: ignore[misc]
    latest = latest.annotate(met_at=Max("created_at"))
    return latest.order_by("-met_at").values_list("friend", flat=True)


def running_scores(player: Player, friends: list[int]) -> dict[int, RunningScore]:
    """A player's score against each friend, from their first tries on the site's deals."""
    cards = scorecards_of([player.pk, *friends])
    own, scores = dict(cards[player.pk].cleared.items()), {}
    for friend in friends:
        leads = [own[day] - cleared for day, cleared in cards[friend].cleared.items() if day in own]
        won, tied = sum(lead > 0 for lead in leads), leads.count(0)
        scores[friend] = RunningScore(won, len(leads) - won - tied, tied)
    return scores


def exported_challenges(player: Player) -> Iterator[Mapping[str, Any]]:
    """The links that a player shared and those that they answered, with no other player's data."""
    sent = Challenge.objects.filter(game__player=player).order_by("created_at")
    yield from sent.values("code", "game", "created_at", "is_withdrawn")
    answers = Answer.objects.filter(game__player=player).order_by("created_at")
    yield from answers.values("game", "created_at", "keeps_score", answered=F("challenge"))
