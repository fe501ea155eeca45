"""Reading challenges: a game's link, new answers, where two games parted, and running scores."""

from base64 import b32encode
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.players.models import Player
from common.queries import prepared
from games.engine import DEAL, RULE_SETS, Position, rounds_of, tokens
from games.models import Deal, Game, Kind, Series
from leaderboards.challenges.models import Answer, Challenge
from leaderboards.challenges.visibility import name_of
from leaderboards.models import Membership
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


def of_answering_game(value: F | Coalesce, player: int | None = None) -> Coalesce:
    """An expression for an `Answer`: a value of the game with which its player, or `player`, plays.

    That is their first try if they have one, and otherwise the first game that they finished.
    """
    games = Game.objects.filter(player=player or OuterRef("player"))
    games = games.filter(Q(kind=Kind.FIRST) | Q(finished_at__isnull=False))
    games = games.order_by(Case(When(kind=Kind.FIRST, then=0), default=1), "finished_at")
    daily = games.filter(deal=OuterRef("challenge__game__deal"))
    numbered = games.filter(
        deal=None,
        number=OuterRef("challenge__game__number"),
        rules=OuterRef("challenge__game__rules"),
    )
    return Coalesce(*(Subquery(each.values(found=value)[:1]) for each in (daily, numbered)))


def finished_answers(now: datetime | None = None) -> QuerySet[Any]:
    """The answers whose game is over, each with that game's `game_id` and `cleared`.

    A game that has passed its deadline is over, even if nothing has ended it yet.
    """
    deadline = Case(
        When(deal__settles_at__lte=timezone.now() if now is None else now, then="deal__settles_at")
    )
    answers = Answer.objects.alias(finished_at=of_answering_game(Coalesce("finished_at", deadline)))
    # A player meets themselves by answering as a guest, and then signing in.
    answers = answers.filter(~Q(player=F("challenge__game__player")), finished_at__isnull=False)
    return answers.annotate(
        game_id=of_answering_game(F("pk")), cleared=of_answering_game(F("cleared"))
    )


def news_for(player: Player) -> list[News]:
    """The latest answers to a player's challenges that they have not looked at."""
    now = timezone.now()
    return [
        News(name_of(each.player), each.cleared, each.challenge.game.cleared, each.url)
        for each in _unseen(player.pk, now.date() - _RECENT_DAYS, now)
    ]


@prepared
def _unseen(player_id: int, since: date, now: datetime) -> QuerySet[Any]:
    games = Game.objects.filter(player=player_id).values("pk")
    deals = Deal.objects.filter(series=Series.SITE, date__gte=since).values("pk")
    daily, latest = games.filter(deal__in=deals), games.order_by("-started_at")[:_LATEST_GAMES]
    is_recent = Q(game__in=daily) | Q(game__in=latest)
    live = Challenge.objects.filter(is_recent, is_withdrawn=False).values("pk")
    answers = finished_answers(now).filter(challenge__in=live, is_seen=False)
    return answers.order_by("-created_at").select_related("player", "challenge__game")[:_MOST_NEWS]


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


def latest_links(player: Player, most: int) -> list[tuple[Challenge, int]]:
    """A player's latest live challenges, each with its number of answers."""
    live = Challenge.objects.filter(game__in=player.games.values("pk"), is_withdrawn=False)
    links = list(live.select_related("game__deal").order_by("-created_at")[:most])
    answers = finished_answers().filter(challenge__in=links)
    counts = dict(answers.values("challenge").annotate(n=Count("pk")).values_list("challenge", "n"))
    return [(each, counts.get(each.pk, 0)) for each in links]


def answers_between(player: Player) -> QuerySet[Any]:
    """The finished answers that a player gave or got, each with the `friend` in it."""
    sent = Challenge.objects.filter(game__in=player.games.values("pk")).values("pk")
    friend = Case(When(player=player, then=F("challenge__game__player")), default=F("player"))
    answers: QuerySet[Any] = finished_answers().annotate(friend=friend)
    return answers.filter(Q(player=player) | Q(challenge__in=sent))


def friends_of(player: Player) -> QuerySet[Player]:
    """Those with whom a player keeps a running score or shares a league, by name."""
    met = answers_between(player).filter(keeps_score=True).values("friend")
    mates = Membership.objects.filter(
        league__in=Membership.objects.filter(player=player).values("league"),
        player__is_hidden=False,
        player__is_bot=False,
    )
    friends = Player.objects.filter(pk__in=met.union(mates.values("player"))).exclude(pk=player.pk)
    # A hidden player's name must not show in the order either.
    name = Case(When(is_hidden=False, then="name_key"))
    return friends.order_by(name.asc(nulls_last=True), "-pk")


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
    """The links that a player shared and those that they opened, with no other player's data."""
    sent = Challenge.objects.filter(game__player=player).order_by("created_at")
    yield from sent.values("code", "game", "created_at", "is_withdrawn")
    yield from player.answers.order_by("created_at").values(
        "created_at", "keeps_score", game=of_answering_game(F("pk")), answered=F("challenge")
    )
