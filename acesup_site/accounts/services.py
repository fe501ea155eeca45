"""Changes to players: signing up and in, passwords, tokens and deletion."""

from datetime import date
from secrets import token_hex
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import CONSTANTS

from acesup_site.accounts.devices import end_codes, sign_out_devices
from acesup_site.accounts.repeats import remember_form, session_key_for
from acesup_site.accounts.selectors import depends_on_cookies, removed_players, tokens_of
from acesup_site.accounts.sessions import closed_holder_of, log_in
from acesup_site.reminders.services import adopt_reminder, handing_over_browser
from acesup_site.staff.moderation.selectors import reset_names
from acesup_site.staff.moderation.services import adopt_voids, queue_if_doubtful
from common.errors import Forbidden
from common.formats import day, listed, until
from common.jobs.jobs import UNTIL_DONE, Job
from common.players.models import Player, ResetMail, name_taken
from common.players.name_rules import check_name
from common.players.names import lookalike_keys, tidy
from common.players.selectors import lock_players, viewer_of
from games.arena.models import Run
from games.puzzles.models import Attempt
from games.puzzles.services import adopt_puzzles
from games.scorekeeper import scorekeeper
from games.services.records import adopt_games
from leaderboards.challenges.services import adopt_answers
from leaderboards.rooms.services import leave_rooms
from leaderboards.seasons.services.standings import void_late_arrivals
from leaderboards.services.leagues import leave_all
from leaderboards.services.standings import withdraw

GAMES_DELETED_AT_ONCE = 200
_RUNS_DELETED_AT_ONCE = 20
_ATTEMPTS_DELETED_AT_ONCE = 2000


class Credentials(NamedTuple):
    """A name and a password that have passed their checks."""

    username: str
    password_hash: str


def ensure_guest(request: HttpRequest) -> Player:
    """Return the browser's player. If it has none, sign it in as a new guest."""
    if player := viewer_of(request):
        return player
    if settings.ACESUP_ACCESS == "private":
        raise Forbidden(gettext("This site is private, and has no guests."))
    _protect_closed_account(request)
    guest = Player()
    guest.set_unusable_password()
    guest.save()
    log_in(request, guest, is_proven=False, key=None)
    return guest


def sign_up(
    username: str, password: str | None, *, bot: bool = False, viewer: Player | None
) -> Player:
    """Check a name and a password, and make a player with them."""
    return register(check_credentials(username, password), bot=bot, viewer=viewer)


def check_credentials(username: str, password: str | None) -> Credentials:
    """Check a new player's name and password, if there is one, and hash the password.

    The error covers both fields at once. Hashing is slow, so call this outside any transaction.
    """
    problems = {}
    try:
        Player(username=username).clean()
        check_name(username)
    except ValidationError as error:
        problems["username"] = error.messages
    if password is not None:
        try:
            validate_password(password)
        except ValidationError as error:
            problems["password"] = error.messages
    if problems:
        raise ValidationError(problems)
    return Credentials(username, make_password(password))


@transaction.atomic
def register(credentials: Credentials, *, bot: bool = False, viewer: Player | None) -> Player:
    """Make a named player. A viewer who is a guest becomes that player, and keeps their games."""
    guests = [each for each in lock_players([viewer.pk] if viewer else []) if each.is_guest]
    player = guests[0] if guests else Player()
    username, password_hash = credentials
    _save(player, username=username, password=password_hash, is_bot=bot)
    queue_if_doubtful(player)
    return player


@transaction.atomic
def sign_in(request: HttpRequest, player: Player, *, is_proven: bool = False) -> None:
    """Sign the browser in as `player`, who takes over the games that it played as a guest.

    `is_proven` says that the request gave the account's password or came from its sign-on.
    """
    _protect_closed_account(request)
    guest = viewer_of(request)
    if guest and guest.is_guest and guest != player and (unranked := _absorb_guest(player, guest)):
        notice = ngettext(
            "This account had already played on %(days)s, so your game of that day as a guest "
            "is kept as practice, and is not ranked.",
            "This account had already played on %(days)s, so %(count)d of your games as a "
            "guest are kept as practice, and are not ranked.",
            len(unranked),
        )
        dates = sorted(set(unranked))
        days = listed(map(day, dates)) if len(dates) <= 3 else until(dates[0], dates[-1])
        messages.info(request, notice % {"count": len(unranked), "days": days})
    if guest and not guest.is_guest and guest != player and _has_no_other_way_in(guest):
        leave_rooms(guest)
    with handing_over_browser(request, player):
        log_in(request, player, is_proven=is_proven, key=session_key_for(request))
    remember_form(request)


@transaction.atomic
def update_player(player: Player, **changes: Any) -> None:
    """Change some fields of the stored player, and move them on or off the boards to match."""
    for current in lock_players([player.pk]):
        _save(current, **changes)


def confirm_email(player: Player) -> None:
    """Send the player's reset mail, from now on, to the new address that they have confirmed."""
    waiting = Player.objects.filter(pk=player.pk, new_email=player.new_email).exclude(new_email="")
    with transaction.atomic():
        if waiting.update(email=player.new_email, new_email="", is_email_confirmed=True):
            end_codes(player)


@transaction.atomic
def rename(player: Player, username: str) -> None:
    """Give a player the name that they have chosen. The one that they have is always allowed."""
    for current in lock_players([player.pk]):
        if tidy(username) == current.username:
            if current.needs_new_name:
                _save(current, former_name_key=None)
            return
        current.username = username
        current.clean()
        if not current.is_staff:
            check_name(username, field="username")
        if any(
            lookalike_keys(old)[0] == lookalike_keys(username)[0] for old in reset_names(current)
        ):
            problem = gettext("That name was reset by whoever runs this site. Choose another.")
            raise ValidationError({"username": problem})
        _save(current, former_name_key=None)
        queue_if_doubtful(current)


@transaction.atomic
def delete_player(player: Player) -> None:
    """Delete a player with all that is theirs. Every way of deleting a player ends here.

    They leave the boards and their rooms, leagues and seasons at once. A player with more games
    than one short transaction can delete is left as a closed account with no name. Each further
    call, which a worker makes, deletes another batch.
    """
    for current in lock_players([player.pk]):
        if not current.is_guest:
            leave_rooms(current)
            leave_all(current)
            # Every writer locks the boards' tallies last, which prevents deadlocks.
            withdraw(current)
        if _delete_a_batch(current):
            _close(current)
        else:
            current.delete()


def remove_players(players: QuerySet[Player]) -> None:
    """Close any number of accounts at once, and leave it to a worker to delete them."""
    players.update(is_active=False, removed_at=timezone.now())
    transaction.on_commit(purge_removed_players.enqueue)


@transaction.atomic
def set_password(player: Player, password_hash: str) -> None:
    """Store a new password. Replacing an earlier one signs out all of the player's browsers."""
    had_password = player.has_usable_password()
    unchanged = Player.objects.filter(pk=player.pk, password=player.password)
    if not unchanged.update(password=password_hash):
        raise ValidationError(gettext("The password has just been changed in another window."))
    player.password = password_hash
    if had_password:
        _sign_out_everywhere(player)


@transaction.atomic
def shut_out_others(player: Player) -> tuple[int, int]:
    """After a reset, remove every way into the account that an intruder could have set up.

    Returns how many API tokens were revoked, and how many sign-on connections were removed.
    """
    _sign_out_everywhere(player)
    return revoke_tokens(player), disconnect_sign_on(player)


def disconnect_sign_on(player: Player) -> int:
    """Remove the player's connections to single sign-on, and return how many there were."""
    return player.identities.all().delete()[0]


def revoke_tokens(player: Player) -> int:
    """Delete the player's API tokens, and return how many there were."""
    return tokens_of(player).delete()[0]


def new_token(player: Player, key: str | None = None) -> str:
    """Make an API token and return its key, of which only a hash is stored.

    The key is random unless it is given. Giving the same key twice makes one token.
    """
    key = key or token_hex(32)
    start = key[: CONSTANTS.TOKEN_KEY_LENGTH]
    AuthToken.objects.get_or_create(digest=hash_token(key), user=player, token_key=start)
    return key


def _has_no_other_way_in(player: Player) -> bool:
    """Whether one browser's cookie is the only key to the account."""
    return depends_on_cookies(player) and player.sessions.count() <= 1


def _protect_closed_account(request: HttpRequest) -> None:
    """Refuse to replace the cookie that is the only key to a closed account, which may reopen."""
    if holder := closed_holder_of(request):
        problem = gettext(
            "%(name)s has been closed, and this browser holds its only key. To play as someone "
            "else, first sign out on the sign-in page."
        )
        raise Forbidden(problem % {"name": holder})


def _sign_out_everywhere(player: Player) -> None:
    """End the player's sessions, and the codes, links and new address that one could have left."""
    sign_out_devices(player, player.sessions.all())
    Player.objects.filter(pk=player.pk).update(new_email="")
    ResetMail.objects.filter(player=player).delete()


def _absorb_guest(player: Player, guest: Player) -> list[date]:
    """Move a guest's games to `player`, delete the guest, and date each game left unranked."""
    # Another tab may have given the guest a name, or signed it in, since this request began.
    if not any(each == guest and each.is_guest for each in lock_players([player.pk, guest.pk])):
        return []
    void_late_arrivals(player, guest)
    adopt_answers(player, guest)
    unranked = adopt_games(player, guest)
    adopt_puzzles(player, guest)
    adopt_reminder(player, guest)
    adopt_voids(player, guest)
    delete_player(guest)
    return unranked


def _delete_a_batch(player: Player) -> bool:
    """Delete some of a player's games, runs or attempts if they are many, and say if they were."""
    batches: list[tuple[QuerySet[Any], int]] = [
        (Attempt.objects.filter(player=player), _ATTEMPTS_DELETED_AT_ONCE),
        (player.games.all(), GAMES_DELETED_AT_ONCE),
        (Run.objects.filter(entry__player=player), _RUNS_DELETED_AT_ONCE),
    ]
    for rows, most in batches:
        if len(batch := list(rows.values_list("pk", flat=True)[:most])) == most:
            rows.model.objects.filter(pk__in=batch).delete()
            return True
    return False


def _close(player: Player) -> None:
    """Strip an account of its name and of every way in, and mark it for a worker to delete."""
    Player.objects.filter(pk=player.pk).update(
        **dict.fromkeys(["username", "name_key", "shape_key", "former_name_key"]),
        email="",
        is_email_confirmed=False,
        password=make_password(None),
        is_active=False,
        is_hidden=True,
        removed_at=player.removed_at or timezone.now(),
    )
    shut_out_others(player)
    if player.removed_at is None:
        transaction.on_commit(purge_removed_players.enqueue)


# A batch holds SQLite's one write lock nearly throughout, so a save may have to wait for it.
PURGE_BATCH_SECONDS = 0.05
purge_removed_players = Job(
    "removed players",
    removed_players,
    delete_player,
    UNTIL_DONE,
    interval=600,
    batch_seconds=PURGE_BATCH_SECONDS,
    is_write_heavy=True,
)


def _save(player: Player, **changes: Any) -> None:
    if changes.get("email", player.email) != player.email:
        player.is_email_confirmed = False
        end_codes(player)
    for name, value in changes.items():
        setattr(player, name, value)
    player.clean()
    try:
        player.save()
    except IntegrityError as error:
        raise name_taken() from error
    scorekeeper().results_changed([player], None)
