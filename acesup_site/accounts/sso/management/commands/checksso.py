from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse

from acesup_site.accounts.access.addresses import site_origin
from acesup_site.accounts.sso import provider
from acesup_site.accounts.sso.claims import ProviderError
from acesup_site.accounts.sso.models import Identity
from acesup_site.accounts.sso.services import other_issuers


class Command(BaseCommand):
    help = "Check the set-up of single sign-on against the provider, and say what to mend."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--origin", help="such as https://aces.example.org")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.OIDC_ISSUER:
            raise CommandError("Set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET first.")
        callback_url = site_origin(options["origin"]) + reverse("sso-callback")
        try:
            for line in provider.check_setup(callback_url):
                self.stdout.write(line)
        except ProviderError as error:
            raise CommandError(error.cause) from error
        self.stdout.write(f"Make sure that the provider has this redirect address: {callback_url}")
        self.stdout.write(_who_may_join())
        # The command is also of use before the site's first start, when there are no tables yet.
        if Identity._meta.db_table in connection.introspection.table_names():
            for old in other_issuers(settings.OIDC_ISSUER):
                self.stdout.write(
                    f"Some players are connected to {old}. If that is this provider's old "
                    f"address, run: acesup movesso {old}"
                )


def _who_may_join() -> str:
    if settings.ACESUP_ACCESS != "private":
        return "The site is open, so anyone may join, with no invitation."
    if settings.OIDC_NEEDS_INVITATION:
        return (
            "A newcomer needs an invitation. To admit everyone whom the provider signs in, set "
            "OIDC_NEEDS_INVITATION=off."
        )
    return (
        "The provider decides: everyone whom it signs in may join, with no invitation, because "
        "OIDC_NEEDS_INVITATION is off."
    )
