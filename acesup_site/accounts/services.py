"""Changes to players. Whatever can move a player on or off a board goes through `_save`."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from acesup_site.accounts.models import Player, name_taken
from acesup_site.common.players import lock_players, viewer_of
from games.scorekeeper import scorekeeper
from games.services.records import adopt_games

GUESTS_KEPT = timedelta(days=60)


def ensure_guest(request: HttpRequest) -> Player:
    """Whoever the browser is signed in as; a new guest if nobody."""
    if player := viewer_of(request):
        return player
    guest = Player()
    guest.set_unusable_password()
    guest.save()
    auth.login(request, guest)
    return guest


def sign_up(username: str, password: str, *, bot: bool = False, viewer: Player | None) -> Player:
    """A viewer who is a guest becomes the new player, and so keeps their games."""
    _check_credentials(username, password)
    hashed = make_password(password)
    with transaction.atomic():
        guests = [each for each in lock_players([viewer.pk] if viewer else []) if each.is_guest]
        player = guests[0] if guests else Player()
        return _save(player, username=username, password=hashed, is_bot=bot)


def sign_in(request: HttpRequest, player: Player) -> None:
    guest = viewer_of(request)
    if guest and guest.is_guest and guest.pk != player.pk:
        with transaction.atomic():
            adopt_games(player, guest)
            if guest.games.exists():
                notice = _("This account had already played, so your game as a guest was dropped.")
                messages.info(request, notice)
            Player.objects.filter(pk=guest.pk, username=None).delete()
    auth.login(request, player)


@transaction.atomic
def update_player(player: Player, **changes: Any) -> None:
    for current in lock_players([player.pk]):
        _save(current, **changes)


def new_token(player: Player) -> str:
    """The only time that the key is known: just its hash is stored."""
    key: str = AuthToken.objects.create(player)[1]
    return key


def purge_idle_guests() -> None:
    cutoff = timezone.now() - GUESTS_KEPT
    guests = Player.objects.filter(username=None, date_joined__lt=cutoff)
    idle = guests.exclude(games__started_at__gte=cutoff)
    while batch := list(idle.values_list("pk", flat=True)[:200]):
        with transaction.atomic():
            lock_players(batch)
            idle.filter(pk__in=batch).delete()


def _check_credentials(username: str, password: str) -> None:
    """Tells of both fields at once, and before the costly hashing."""
    checks: dict[str, Callable[[], None]] = {
        "username": Player(username=username).clean,
        "password": partial(validate_password, password),
    }
    problems = {}
    for field, check in checks.items():
        try:
            check()
        except ValidationError as error:
            problems[field] = error.messages
    if problems:
        raise ValidationError(problems)


def _save(player: Player, **changes: Any) -> Player:
    for name, value in changes.items():
        setattr(player, name, value)
    player.clean()
    try:
        player.save()
    except IntegrityError as error:
        raise name_taken() from error
    scorekeeper().results_changed([player], None)
    return player
