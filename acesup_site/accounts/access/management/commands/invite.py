from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from acesup_site.accounts.access.addresses import site_origin
from acesup_site.accounts.access.models import DAYS_VALID, Invitation
from acesup_site.accounts.access.services import open_invitations

_MOST_DAYS, _MOST_USES = 365, 100_000


class Command(BaseCommand):
    help = "Print a link with which to sign up to a private site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("note", nargs="?", default="", help="whom it is for")
        parser.add_argument("--days", type=int, default=DAYS_VALID, help="default: %(default)s")
        parser.add_argument("--uses", type=int, default=1, help="people it lets in; default: 1")
        parser.add_argument("--origin", help="such as https://aces.example.org")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="show the links that still work")
        instead.add_argument("--revoke", metavar="LINK", help="stop a link from working")

    def handle(self, *args: Any, **options: Any) -> None:
        origin = site_origin(options["origin"])
        if options["revoke"] is not None:
            code = options["revoke"].strip().rstrip("/").rpartition("/")[2].lower()
            if not Invitation.objects.filter(code=code).update(is_revoked=True):
                raise CommandError("There is no such invitation. --list shows them.")
            self.stdout.write("Revoked.")
            return
        if options["list"]:
            for each in open_invitations().order_by("expires_at"):
                facts = f"uses left: {each.uses_left}  until {each.expires_at:%Y-%m-%d %H:%M} UTC"
                self.stdout.write(f"{origin}{each.path}  {facts}  {each.note}".rstrip())
        else:
            self.stdout.write(origin + _new(options["note"], options["days"], options["uses"]).path)
        if not (options["origin"] or settings.ACESUP_HTTPS):
            self.stderr.write(f"If people reach the site elsewhere than {origin}, give --origin.")


def _new(note: str, days: int, uses: int) -> Invitation:
    if not (0 < days <= _MOST_DAYS and 0 < uses <= _MOST_USES and len(note) <= 200):
        limits = f"--days goes from 1 to {_MOST_DAYS}, --uses from 1 to {_MOST_USES:,}"
        raise CommandError(f"{limits}, and a note holds 200 characters.")
    expires_at = timezone.now() + timedelta(days=days)
    return Invitation.objects.create(note=note, uses_left=uses, expires_at=expires_at)
