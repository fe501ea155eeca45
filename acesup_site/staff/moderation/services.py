"""Making a report, acting on one, and undoing that. Nothing here happens without a person."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from acesup_site.staff.moderation.models import Action, Report
from common.errors import Forbidden
from common.players.models import Player
from common.players.name_rules import is_doubtful
from common.players.names import lookalike_keys
from common.players.selectors import lock_players
from common.text import one_line
from games.models import Game
from games.scorekeeper import scorekeeper
from games.services.records import set_voided
from leaderboards.seasons.services.standings import reinstate

Kind = Action.Kind

_PERMISSIONS = {
    Kind.RESET_NAME: "accounts.change_player",
    Kind.HIDE: "accounts.change_player",
    Kind.VOID: "games.change_game",
    Kind.DISMISS: "moderation.change_report",
}


@transaction.atomic
def report(reporter: Player, player: Player, game: Game | None = None, note: str = "") -> bool:
    """Store a report of a player's name, or of their game, and return whether it is open.

    Reporting it again changes nothing, so nobody can reopen what an operator has decided.
    """
    if len(lock_players([reporter.pk, player.pk])) < 2:
        return False
    subject: dict[str, Any] = {"game": game} if game else {"game": None, "name": player.username}
    details = {"name": player.username, "note": one_line(note)}
    stored, _is_new = Report.objects.get_or_create(
        reporter=reporter, player=player, **subject, defaults=details
    )
    return stored.action_id is None


def queue_if_doubtful(player: Player) -> None:
    """Put a player's new name in the queue if it is doubtful, in place of their earlier one."""
    Report.objects.filter(reporter=None, player=player, action=None).delete()
    if not player.is_staff and is_doubtful(str(player)):
        Report.objects.get_or_create(reporter=None, player=player, name=player.username)


def may_act(operator: Player, kind: str, player: Player) -> bool:
    """Whether an operator may take or undo an action. Only a superuser may judge staff."""
    is_protected = (player.is_staff or player.is_superuser) and not operator.is_superuser
    return operator.has_perm(_PERMISSIONS[Kind(kind)]) and not is_protected


@transaction.atomic
def act(
    operator: Player, kind: str, player: Player, game: Game | None = None, name: str = ""
) -> Action | None:
    """Take an action, log it, and close the reports that it answers.

    A reset gives the player `name`, or else a neutral one. Returns None, and changes nothing, if
    the action has been taken already.
    """
    _check_may_act(operator, kind, player)
    locked = next(iter(lock_players([player.pk])), None)
    if locked is None or (locked.is_guest and kind == Kind.RESET_NAME):
        return None
    action = Action(kind=kind, player=locked, name=str(locked), game=game, taken_by=operator)
    answered = Report.objects.filter(player=locked, action=None)
    if kind != Kind.HIDE:
        answered = answered.filter(game=game)
    if kind == Kind.RESET_NAME and (name or not locked.needs_new_name):
        _reset_name(locked, name)
    elif kind == Kind.HIDE and not locked.is_hidden:
        _set_hidden(locked, hidden=True)
    elif kind == Kind.VOID and game and locked.games.filter(pk=game.pk, voided=False).exists():
        set_voided(game, voided=True)
    elif not (kind == Kind.DISMISS and answered.exists()):
        return None
    action.save()
    answered.update(action=action)
    return action


@transaction.atomic
def undo(operator: Player, action: Action) -> bool:
    """Put back what an action changed, and open its reports again. Undoing it twice does nothing.

    Returns False if the player has since chosen another name, which they keep.
    Raises `ValidationError`, and leaves the action standing, if a name cannot be given back yet.
    """
    _check_may_act(operator, action.kind, action.player)
    for player in lock_players([action.player_id]):
        standing = Action.objects.filter(pk=action.pk, undone_at=None)
        if player.removed_at:
            raise Forbidden("That player is being deleted, so nothing can be undone.")
        if standing.update(undone_by=operator, undone_at=timezone.now()):
            if action.kind == Kind.RESET_NAME:
                _restore_name(player, action)
            elif action.kind == Kind.HIDE:
                _set_hidden(player, hidden=False)
            elif action.kind == Kind.VOID and action.game:
                set_voided(action.game, voided=False)
            action.reports.update(action=None)
        return action.kind != Kind.RESET_NAME or player.username == action.name
    return True


@transaction.atomic
def unhide(operator: Player, player: Player) -> None:
    """Put a player back on the boards, however they came to be hidden."""
    _check_may_act(operator, Kind.HIDE, player)
    for locked in lock_players([player.pk]):
        for action in Action.objects.filter(player=locked, kind=Kind.HIDE, undone_at=None):
            undo(operator, action)
        _set_hidden(locked, hidden=False)


@transaction.atomic
def unvoid(operator: Player, game: Game) -> None:
    """Put a game back on the boards, however it came to be voided."""
    _check_may_act(operator, Kind.VOID, game.player)
    for action in Action.objects.filter(player=game.player, game=game, kind=Kind.VOID):
        undo(operator, action)
    set_voided(game, voided=False)


def adopt_voids(player: Player, guest: Player) -> None:
    """Keep the voiding of a guest's games in the log, once the games are `player`'s."""
    Action.objects.filter(player=guest, kind=Kind.VOID).update(player=player)


def _check_may_act(operator: Player, kind: str, player: Player) -> None:
    if not may_act(operator, kind, player):
        raise Forbidden("You lack the permission for that. Only a superuser can judge staff.")


def _set_hidden(player: Player, *, hidden: bool) -> None:
    player.is_hidden = hidden
    player.save(update_fields=["is_hidden"])
    if not hidden:
        reinstate(player)
    scorekeeper().results_changed([player], None)


def _reset_name(player: Player, name: str) -> None:
    """Give a player this name, or a neutral one. Their own signs them in until they choose anew."""
    while not name:
        name = f"Player {100_000 + secrets.randbelow(900_000)}"
        try:
            Player(username=name).clean()
        except ValidationError:
            name = ""
    _set_name(player, name)


def _set_name(player: Player, name: str) -> None:
    """Rename a player. They are asked for a new name, unless this gives them their own back."""
    is_given_back = lookalike_keys(name)[0] == player.former_name_key
    player.former_name_key = None if is_given_back else player.former_name_key or player.name_key
    player.username = name
    player.clean()
    player.save()


def _restore_name(player: Player, reset: Action) -> None:
    """Give a name back, unless the player has chosen another since."""
    later = Action.objects.filter(player=player, kind=Kind.RESET_NAME, undone_at=None)
    if later.filter(pk__gt=reset.pk).exists():
        raise ValidationError("Undo this player’s later name reset first.")
    if player.needs_new_name:
        _set_name(player, reset.name)
