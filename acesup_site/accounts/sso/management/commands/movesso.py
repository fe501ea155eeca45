from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from acesup_site.accounts.sso.services import move_identities, other_issuers


class Command(BaseCommand):
    help = "Keep players' single sign-on after the provider has moved to the new OIDC_ISSUER."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old_issuer", help="the address that the provider had before")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.OIDC_ISSUER:
            raise CommandError("Set OIDC_ISSUER to the provider's new address first.")
        old = options["old_issuer"].strip().partition("/.well-known/")[0].rstrip("/")
        if old == settings.OIDC_ISSUER:
            raise CommandError("OIDC_ISSUER is still that address. Set it to the new one first.")
        if old not in (known := other_issuers(settings.OIDC_ISSUER)):
            others = ", ".join(known) or "none"
            raise CommandError(f"Nobody is connected to {old}. Other stored addresses: {others}.")
        moved, doubles = move_identities(old, settings.OIDC_ISSUER)
        self.stdout.write(f"Connections moved to {settings.OIDC_ISSUER}: {moved}.")
        for first, second in doubles:
            self.stdout.write(
                f"Not moved: {first} has since made a second account, {second}. "
                "Delete the second in the admin site, and run this again."
            )
