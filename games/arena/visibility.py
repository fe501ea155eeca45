"""Decides who sees what in the arena. Pages and the API load entries and runs only through here.

A bot sees all of its own runs. Others see a run once it is scored, while its bot is listed.
Nobody sees the order of a stock that has not been dealt, since no answer ever holds a deck.
"""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from games.arena.models import BotVersion, Run, RunStatus


def listed_entries(rules: str) -> QuerySet[BotVersion]:
    """Return the entries on a rule set's board: those that are scored, of bots not hidden."""
    return BotVersion.objects.filter(rules=rules, floor__isnull=False, player__is_hidden=False)


def runs_of(player: Player) -> QuerySet[Run]:
    """Return a bot's own runs, newest first."""
    return Run.objects.filter(entry__player=player).select_related("entry").order_by("-started_at")


def own_run(id: UUID, player: Player) -> Run:
    """Return a run that this bot may play, or raise `NotFound`."""
    if run := runs_of(player).filter(pk=id).first():
        return run
    raise _no_such_run()


def visible_run(id: UUID, viewer: Player | None) -> Run:
    """Return a run that the viewer may see, or raise `NotFound`."""
    run = Run.objects.filter(pk=id).select_related("entry__player").first()
    is_public = run and run.status == RunStatus.DONE and run.entry.player.is_listed
    if run and (is_public or run.entry.player == viewer):
        return run
    raise _no_such_run()


def _no_such_run() -> NotFound:
    return NotFound(_("There is no such run, or it is no longer kept."))
