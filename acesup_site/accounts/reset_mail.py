"""Password-reset mail, which stays in the database until the mail server has accepted it."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from acesup_site.accounts.models import Player, ResetMail
from acesup_site.common.queue import notify_worker
from acesup_site.work.jobs import GiveUp, Job, Policy, TryAgain

_GIVEN_UP_AFTER = timedelta(hours=6)


def request_reset(players: list[Player], site_url: str) -> None:
    """Store that each of these players is owed a reset mail, and wake the worker."""
    fields = {
        "site_url": site_url,
        "language": translation.get_language() or "",
        "asked_at": timezone.now(),
    }
    for player in players:
        send_mails.forget(ResetMail.objects.update_or_create(player=player, defaults=fields)[0])
    # This runs even for no players, or the time taken would reveal which addresses are known.
    notify_worker("acesup_site.accounts.tasks.send_reset_mails")


def _deliver(mail: ResetMail) -> None:
    # The player may ask again while this runs, and then another mail stays owed.
    this_request = ResetMail.objects.filter(pk=mail.pk, asked_at=mail.asked_at)
    try:
        with translation.override(mail.language or settings.ACESUP_LANGUAGE):
            _send(mail)
    except (OSError, ValueError) as error:
        # The server's own words are left out, because they may quote the player's address.
        cause = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
        if timezone.now() - mail.asked_at < _GIVEN_UP_AFTER:
            raise TryAgain(cause) from error
        this_request.delete()
        raise GiveUp(cause) from error
    this_request.delete()


def _send(mail: ResetMail) -> None:
    """Send the mail. Its link is made here, so it is never stored and its hour starts now."""
    player = mail.player
    id_and_token = [
        urlsafe_base64_encode(str(player.pk).encode()),
        default_token_generator.make_token(player),
    ]
    link = mail.site_url + reverse("password_reset_confirm", args=id_and_token)
    body = render_to_string("accounts/reset_mail.txt", {"name": player.username, "link": link})
    subject = _("Reset your %(site)s password") % {"site": settings.ACESUP_SITE_NAME}
    send_mail(subject, body, None, [player.email])


send_mails = Job(
    "reset mails",
    owed=lambda: ResetMail.objects.select_related("player").order_by("asked_at"),
    do=_deliver,
    policy=Policy(
        attempts=None, first_wait=timedelta(seconds=30), longest_wait=timedelta(minutes=10)
    ),
)
