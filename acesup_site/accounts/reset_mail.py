"""Password-reset mail. It is owed in the database until the mail server has taken it."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from acesup_site.accounts.models import Player, ResetMail
from acesup_site.common.queue import notify_worker

logger = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=10)
_GIVEN_UP_AFTER = timedelta(hours=6)
# The same worker makes deals and settles days, so a silent mail server must not keep it.
_SECONDS_A_RUN = 15


def request_reset(players: list[Player], site_url: str) -> None:
    now = timezone.now()
    for player in players:
        fields = {"site_url": site_url, "asked_at": now, "due_at": now}
        ResetMail.objects.update_or_create(player=player, defaults=fields)
    # Also for nobody, or the time taken would tell whose address is known.
    notify_worker("acesup_site.accounts.tasks.send_reset_mails")


def send_due_mails() -> None:
    deadline = time.monotonic() + _SECONDS_A_RUN
    due = ResetMail.objects.select_related("player").order_by("failures", "due_at")
    while time.monotonic() < deadline and (mail := due.filter(due_at__lte=timezone.now()).first()):
        _attempt(mail)


def failing_mails() -> int:
    return ResetMail.objects.filter(failures__gt=0).count()


def _attempt(mail: ResetMail) -> None:
    now, owed = timezone.now(), ResetMail.objects.filter(pk=mail.pk, asked_at=mail.asked_at)
    wait = min(_FIRST_WAIT * 2 ** min(mail.failures, 10), _LONGEST_WAIT)
    # Booking the retry first keeps a second worker off it, and outlives a crash of this one.
    if not owed.filter(due_at=mail.due_at).update(due_at=now + wait):
        return
    try:
        _send(mail)
    except (OSError, ValueError) as error:
        # Not the server's words, which may quote the address.
        cause = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
        if now - mail.asked_at < _GIVEN_UP_AFTER:
            logger.warning("A reset mail was not sent, and will be tried again: %s", cause)
            owed.update(failures=mail.failures + 1)
            return
        logger.error("A reset mail was given up: %s", cause)
    owed.delete()


def _send(mail: ResetMail) -> None:
    """The link is made now, so it is never stored and its hour starts when it leaves."""
    player = mail.player
    id_and_token = [
        urlsafe_base64_encode(str(player.pk).encode()),
        default_token_generator.make_token(player),
    ]
    link = mail.site_url + reverse("password_reset_confirm", args=id_and_token)
    body = render_to_string("accounts/reset_mail.txt", {"name": player.username, "link": link})
    subject = _("Reset your %(site)s password") % {"site": settings.ACESUP_SITE_NAME}
    send_mail(subject, body, None, [player.email])
