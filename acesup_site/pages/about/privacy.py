"""What the site stores about a player, for how long, and who else gets any of it.

Each statement names the models or fields that it covers. A test fails when a table or a field of a
player is covered by none.
"""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from acesup_site.accounts.access.models import Invitation
from acesup_site.accounts.selectors import GUEST_RETENTION
from acesup_site.accounts.sso.models import Identity
from common.players.models import Player
from games.arena.models import RUN_RETENTION
from leaderboards.challenges.middleware import COOKIE_AGE


class Statement(NamedTuple):
    what: str
    how_long: str
    # Each is a model's label, or a field of Player as "accounts.Player.email".
    covers: tuple[str, ...] = ()
    # False where the settings store nothing of the kind, and none is left from earlier settings.
    applies: bool = True


class Recipient(NamedTuple):
    """A sentence on who else gets something, and the hosts that it speaks of, if any."""

    who: str
    hosts: str = ""


def statements() -> list[Statement]:
    """Everything that a site of any settings can store about a player."""
    session_days = settings.SESSION_COOKIE_AGE // 86400
    until_deleted = _("Until you delete your account.")
    until_removed = _("Until you remove it, or delete your account.")
    return [
        Statement(
            _(
                "Your account: a name if you choose one, a scrambled form of your password if you "
                "set one, when you joined and last signed in, and whether you are a bot, are "
                "hidden or help to run the site."
            ),
            ngettext(
                "Until you delete it. A guest is deleted, with their games, after %(days)d day "
                "without play.",
                "Until you delete it. A guest is deleted, with their games, after %(days)d days "
                "without play.",
                GUEST_RETENTION.days,
            )
            % {"days": GUEST_RETENTION.days},
            (
                *_fields("id username name_key namesake shape_key password date_joined last_login"),
                *_fields("is_bot is_hidden is_active is_staff is_superuser removed_at"),
                *("accounts.Player_groups", "accounts.Player_user_permissions"),
            ),
        ),
        Statement(
            _(
                "Your email address, if you add one, and any request to reset your password, "
                "with its language."
            ),
            until_removed,
            (*_fields("email is_email_confirmed new_email"), "accounts.ResetMail"),
            settings.ACESUP_SENDS_MAIL or Player.objects.exclude(email="").exists(),
        ),
        Statement(
            _("Your games: every move, when you played, and the scores, ranks and reviews."),
            until_deleted,
            (
                *("games.Game", "games.Review"),
                *("leaderboards.Entry", "leaderboards.PlayerScorecard"),
            ),
        ),
        Statement(
            _(
                "Your awards for weeks and months, and whether you have been told of each, and of "
                "the end of a streak. Only a league’s members see its name on an award."
            ),
            until_deleted,
            ("awards.Award", "awards.ToldStreak"),
        ),
        Statement(
            _(
                "Your attempts at puzzles, your puzzle rating, and the mistakes from your games "
                "that come back as puzzles."
            ),
            until_deleted,
            ("puzzles.Attempt", "puzzles.PuzzlePlayer", "puzzles.OwnMistake"),
        ),
        Statement(
            _("The challenges that you share, and those whose links you open."),
            until_deleted,
            ("challenges.Challenge", "challenges.Answer"),
        ),
        Statement(
            _("The rooms that you join or are removed from, and your wins in them."),
            _("Until the room closes, after a day with no play. Its games stay with your others."),
            ("rooms.Seat", "rooms.Seat_games_won"),
        ),
        Statement(
            _("Your leagues, and your days and places in their seasons."),
            _(
                "Until the league is deleted. If you delete your account, your places in its "
                "seasons stay, without your name."
            ),
            (
                *("leaderboards.Membership", "games.Series_players"),
                *("seasons.Entrant", "seasons.EntrantDay", "seasons.Post"),
            ),
        ),
        Statement(
            _("The browsers that you are signed in on, their kind, and the day of their last use."),
            ngettext(
                "Until you sign out, or a browser has not been here for %(days)d day.",
                "Until you sign out, or a browser has not been here for %(days)d days.",
                session_days,
            )
            % {"days": session_days},
            ("accounts.Session", "sessions.Session"),
        ),
        Statement(
            _("A scrambled form of each code that signs in another device."),
            _("About a day."),
            ("accounts.DeviceCode",),
        ),
        Statement(
            _(
                "A daily reminder, if you ask for one: its hour, your time zone and language, and "
                "the address that your browser gives for it."
            ),
            _("Until you turn it off, or have ignored it for a fortnight."),
            ("reminders.Reminder",),
        ),
        Statement(
            _("The id by which %(provider)s knows you, if you sign in with it.")
            % {"provider": settings.OIDC_NAME},
            until_removed,
            ("sso.Identity",),
            bool(settings.OIDC_ISSUER) or Identity.objects.exists(),
        ),
        Statement(
            _("A note of whom an invitation was for."),
            _("Until whoever runs this site deletes it."),
            ("access.Invitation",),
            settings.ACESUP_ACCESS == "private" or Invitation.objects.exists(),
        ),
        Statement(
            _("A scrambled form of each API token that you make."),
            until_removed,
            ("knox.AuthToken",),
        ),
        Statement(
            _("A bot’s runs in the arena."),
            ngettext(
                "The moves for up to %(days)d day, and the figures until you delete the bot.",
                "The moves for up to %(days)d days, and the figures until you delete the bot.",
                RUN_RETENTION.days,
            )
            % {"days": RUN_RETENTION.days},
            ("arena.BotVersion", "arena.Run", "arena.RunLog"),
        ),
        Statement(
            _(
                "Counts of your recent requests, to limit abuse. They are filed under a scrambled "
                "form of your network address or your account."
            ),
            _("A few hours."),
            ("limits.RateWindow",),
            settings.ACESUP_RATE_LIMITS,
        ),
        Statement(
            _("The reports that you make, and those that others make of your name or your games."),
            _("Until either of the two accounts is deleted."),
            ("moderation.Report",),
        ),
        Statement(
            _(
                "Any decision that whoever runs this site makes about your name, account or games, "
                "with the name that you had then."
            ),
            until_deleted,
            (*_fields("former_name_key"), "moderation.Action"),
        ),
        Statement(
            _("A record of the changes that the site’s staff make, with the player’s name."),
            _("As long as the site runs, even if you delete your account."),
            ("admin.LogEntry",),
        ),
    ]


def stored() -> list[Statement]:
    """What this site stores, given its settings."""
    return [each for each in statements() if each.applies]


def in_the_browser() -> list[Statement]:
    """What the site keeps in a browser: its cookies, and what lets it play offline."""
    until_cleared = _("Until you clear this site’s data in your browser.")
    days = settings.SESSION_COOKIE_AGE // 86400
    lasting = ngettext("Up to %(days)d day.", "Up to %(days)d days.", days) % {"days": days}
    return [
        Statement(_("A cookie that keeps you signed in, and one that protects forms."), lasting),
        Statement(_("A cookie with your language, if you choose one."), lasting),
        Statement(
            _("A cookie with the challenges that you open before you first play or sign in."),
            ngettext("Up to %(days)d day.", "Up to %(days)d days.", COOKIE_AGE.days)
            % {"days": COOKIE_AGE.days},
        ),
        Statement(
            _("Cookies that carry a message, a new token or a device’s code to the next page."),
            _("A few minutes."),
        ),
        Statement(
            _(
                "Your options, your latest games and your puzzle rating, any moves and attempts at "
                "puzzles that have not reached the site yet, a challenge that you have still to "
                "answer, and a scrambled id of your account."
            ),
            until_cleared,
        ),
        Statement(
            _("Copies of the pages, practice deals and puzzles that work offline."), until_cleared
        ),
    ]


def recipients() -> list[Recipient]:
    """Who else gets anything, given this site's settings."""
    is_private = settings.ACESUP_ACCESS == "private"
    hosts = [str(urlsplit(each).hostname) for each in settings.ACESUP_WEBHOOK_HOSTS]
    # A host is left out if the domain above it is listed.
    chats = ", ".join(host for host in hosts if host.partition(".")[2] not in hosts)
    sentences = [
        _("Once you have a name, the site’s other members see it with your results.")
        if is_private
        else _("Once you have a name, anyone can see it with your results."),
        _("Your game of a daily deal can be watched once that day is over."),
        _(
            "Whoever opens a challenge of yours, or whose challenge you answer, sees your score "
            "and your name, and keeps a running score with you. Once their own game is over, they "
            "also see your best moves and where your games parted."
        ),
        _("If you open a challenge’s link, your game on its deal answers it once it is over."),
        _(
            "Whoever has the code of a room that you are in sees your name and your scores there. "
            "Those who played a deal with you can watch your game once it is over."
        ),
        _("A reminder travels, encrypted, through the push service of your browser’s maker."),
        _("Only whoever runs this site sees a report. The reported player does not."),
        _("Whoever runs this site can see what is stored, and may keep backups of it."),
    ]
    if settings.ACESUP_SENDS_MAIL:
        sentences += [_("A mail that resets your password goes through this site’s mail server.")]
    chat = _("A league’s owner can have its names and results posted to one of these chats.")
    everyone = [*map(Recipient, sentences), Recipient(chat, chats)]
    if settings.OIDC_ISSUER:
        detail = _("%(provider)s learns when you use it to sign in here.")
        host = str(urlsplit(settings.OIDC_ISSUER).hostname)
        everyone.append(Recipient(detail % {"provider": settings.OIDC_NAME}, host))
    return everyone


def _fields(names: str) -> tuple[str, ...]:
    return tuple(f"accounts.Player.{name}" for name in names.split())
