"""Mail that resets a password, or confirms the address for that.

A mail stays in the database until the mail server has accepted it.
"""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from acesup_site.accounts.devices import new_reset_code
from common.jobs.jobs import GiveUp, Job, Policy, TryAgain
from common.players.models import Player, ResetMail

_GIVEN_UP_AFTER = timedelta(hours=6)
_CONFIRMATION_LASTS = timedelta(days=7)


def request_mail(players: list[Player], site_url: str, *, is_confirmation: bool = False) -> None:
    """Store a pending mail for each of these players, and enqueue the job that sends it."""
    fields = {
        "site_url": site_url,
        "language": translation.get_language() or "",
        "asked_at": timezone.now(),
        "is_confirmation": is_confirmation,
    }
    for player in players:
        send_mails.reset(ResetMail.objects.update_or_create(player=player, defaults=fields)[0])
    # This runs even for no players, or the time taken would reveal which addresses are known.
    send_mails.enqueue()


def player_to_confirm(player_id: int, token: str) -> Player | None:
    """Return the player to whose address a confirmation link was sent, while the link works."""
    for player in Player.objects.filter(pk=player_id, is_active=True):
        try:
            _signer(player).unsign(token, max_age=_CONFIRMATION_LASTS)
        except signing.BadSignature:
            return None
        return player
    return None


def _signer(player: Player) -> signing.TimestampSigner:
    # Once the address is confirmed, its link still leads to a page that says so.
    address = player.new_email or (player.email if player.is_email_confirmed else "")
    return signing.TimestampSigner(salt=f"confirm {player.pk} {address}")


def _deliver(mail: ResetMail) -> None:
    # The player may ask again while this runs, and then another mail stays pending.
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
    """Send the mail. Its link is made here, so it is never stored and its time starts now."""
    player, site = mail.player, {"site": settings.ACESUP_SITE_NAME}
    if not (address := player.new_email if mail.is_confirmation else player.email):
        return
    if mail.is_confirmation:
        subject, template = _("Confirm your address for %(site)s") % site, "confirmation_mail"
        path = reverse("confirm-email", args=[player.pk, _signer(player).sign("email")])
    else:
        subject, template = _("Reset your %(site)s password") % site, "reset_mail"
        path = reverse("password_reset_confirm", args=[player.pk, new_reset_code(player)])
    context = {"name": player.username, "link": mail.site_url + path}
    send_mail(subject, render_to_string(f"site/accounts/{template}.txt", context), None, [address])


send_mails = Job(
    "reset mails",
    pending=lambda: ResetMail.objects.select_related("player").order_by("asked_at"),
    process=_deliver,
    policy=Policy(
        attempts=None, first_wait=timedelta(seconds=30), longest_wait=timedelta(minutes=10)
    ),
    interval=30,
)
