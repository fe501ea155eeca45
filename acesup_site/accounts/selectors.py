"""Reads of players and of their ways to sign in."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from knox.models import AuthToken

from common.players.models import Player
from common.players.names import caseless_key
from games.puzzles.models import PuzzlePlayer

GUESTS_KEPT = timedelta(days=60)


def tokens_of(player: Player) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=player).order_by("-created")
    return tokens


def players_with_email(email: str) -> list[Player]:
    """Return the active players who gave this address, in any letter case."""
    return list(Player.objects.filter(email__iexact=email, is_active=True))


def password_being_tried(username: str) -> tuple[str, str]:
    """Identify the password that a sign-in as `username` is trying, for counting wrong guesses.

    The result changes when the password does, so a reset lifts the lock at every address.
    """
    player = Player.objects.signing_in_as(username)
    return caseless_key(username), player.password if player else ""


def idle_guests() -> QuerySet[Player]:
    """Return the guests who have started no game and tried no puzzle for 60 days."""
    cutoff = timezone.now() - GUESTS_KEPT
    guests = Player.objects.filter(username=None, date_joined__lt=cutoff)
    solvers = PuzzlePlayer.objects.filter(last_attempt_at__gte=cutoff).values("player")
    return guests.exclude(games__started_at__gte=cutoff).exclude(pk__in=solvers)


def removed_players() -> QuerySet[Player]:
    """Return the accounts that are closed for good and not yet deleted, the latest first."""
    return Player.objects.filter(removed_at__isnull=False).order_by("-removed_at")
