"""Reads of players and of their ways to sign in."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from knox.models import AuthToken

from common.players.models import Player
from common.players.names import caseless_key
from games.puzzles.models import PuzzlePlayer

GUEST_RETENTION = timedelta(days=60)
# A device that has been idle for longer may have lost its cookie, so it is no sure way back in.
_DEVICE_COUNTS_FOR = timedelta(days=30)


def has_sign_on(player: Player) -> bool:
    """Return whether the player is connected to the site's present sign-on provider."""
    issuer = settings.OIDC_ISSUER
    return bool(issuer) and player.identities.filter(issuer__in=[issuer, f"{issuer}/"]).exists()


def depends_on_cookies(player: Player) -> bool:
    """Return whether the player has a name, but neither a password nor a sign-on."""
    return not (player.is_guest or player.has_usable_password() or has_sign_on(player))


def can_return_by_mail(player: Player) -> bool:
    return player.is_email_confirmed and settings.ACESUP_SENDS_MAIL


def lives_in_one_browser(player: Player) -> bool:
    """Return whether a named player would lose their account with their browser's cookie."""
    if not depends_on_cookies(player) or can_return_by_mail(player):
        return False
    recently = timezone.now() - _DEVICE_COUNTS_FOR
    return sum(device.last_used_at > recently for device in player.devices()) < 2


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
    cutoff = timezone.now() - GUEST_RETENTION
    guests = Player.objects.filter(username=None, date_joined__lt=cutoff)
    solvers = PuzzlePlayer.objects.filter(last_attempt_at__gte=cutoff).values("player")
    return guests.exclude(games__started_at__gte=cutoff).exclude(pk__in=solvers)


def removed_players() -> QuerySet[Player]:
    """Return the accounts that are closed for good and not yet deleted, the latest first."""
    return Player.objects.filter(removed_at__isnull=False).order_by("-removed_at")
