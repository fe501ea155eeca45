"""Changes to players. Whatever can move a player on or off a board goes through `_save`."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from knox.models import AuthToken

from acesup_site.accounts.models import Player, ResetMail, name_taken
from acesup_site.common.batches import delete_in_batches, let_others_write, read_in_batches
from acesup_site.common.errors import Forbidden
from acesup_site.common.players import lock_players, viewer_of
from games.models import Game
from games.scorekeeper import scorekeeper
from games.services.records import adopt_games

GUESTS_KEPT = timedelta(days=60)


def ensure_guest(request: HttpRequest) -> Player:
    """Whoever the browser is signed in as; a new guest if nobody."""
    if player := viewer_of(request):
        return player
    if settings.ACESUP_ACCESS == "private":
        raise Forbidden(gettext("This site is private, and has no guests."))
    guest = Player()
    guest.set_unusable_password()
    guest.save()
    auth.login(request, guest)
    return guest


def sign_up(
    username: str, password: str | None, *, bot: bool = False, viewer: Player | None
) -> Player:
    """A viewer who is a guest becomes the new player, and so keeps their games.

    A player who comes by single sign-on has no password.
    """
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
            unranked = adopt_games(player, guest)
            Player.objects.filter(pk=guest.pk, username=None, games=None).delete()
        if unranked:
            notice = ngettext(
                "This account had already played that day, so your game as a guest is kept "
                "as practice, and is not ranked.",
                "This account had already played those days, so %(count)d of your games as a "
                "guest are kept as practice, and are not ranked.",
                unranked,
            )
            messages.info(request, notice % {"count": unranked})
    auth.login(request, player)


@transaction.atomic
def update_player(player: Player, **changes: Any) -> None:
    for current in lock_players([player.pk]):
        _save(current, **changes)


def change_password(player: Player, password: str, *, keep_tokens: bool) -> None:
    player.set_password(password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        ResetMail.objects.filter(player=player).delete()
        if not keep_tokens:
            revoke_tokens(player)


def revoke_tokens(player: Player) -> int:
    revoked: int = AuthToken.objects.filter(user=player).delete()[0]
    return revoked


def new_token(player: Player) -> str:
    """The only time that the key is known: just its hash is stored."""
    key: str = AuthToken.objects.create(player)[1]
    return key


def purge_idle_guests() -> None:
    cutoff = timezone.now() - GUESTS_KEPT
    guests = Player.objects.filter(username=None, date_joined__lt=cutoff)
    idle = guests.exclude(games__started_at__gte=cutoff)
    while batch := list(idle.values_list("pk", flat=True)[:100]):
        # The games go first, a few at a time: one guest may have thousands.
        delete_in_batches(Game.objects.filter(player__in=idle.filter(pk__in=batch)), 500)
        with transaction.atomic():
            lock_players(batch)
            idle.filter(pk__in=batch).delete()
        let_others_write()


def purge_dead_sessions() -> None:
    """The expired, those of deleted players, and single sign-ons that were never finished.

    Only its data says whose a session is.
    """
    delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))
    idle_for_a_day = timezone.now() + timedelta(days=-1, seconds=settings.SESSION_COOKIE_AGE)
    for batch in read_in_batches(Session.objects.all(), 1000):
        data = {each.pk: each.get_decoded() for each in batch}
        owners = {key: int(each.get(auth.SESSION_KEY, 0)) for key, each in data.items()}
        living = set(Player.objects.filter(pk__in=owners.values()).values_list("pk", flat=True))
        dead = [key for key, owner in owners.items() if owner and owner not in living]
        unfinished = [each for each in batch if not owners[each.pk] and "sso" in data[each.pk]]
        dead += [each.pk for each in unfinished if each.expire_date < idle_for_a_day]
        if dead:
            Session.objects.filter(pk__in=dead).delete()
            let_others_write()


def _check_credentials(username: str, password: str | None) -> None:
    """Tells of both fields at once, and before the costly hashing."""
    checks: dict[str, Callable[[], None]] = {"username": Player(username=username).clean}
    if password is not None:
        checks["password"] = partial(validate_password, password)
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
