from typing import Any

from django.core.management import BaseCommand

from common import agreement


class Command(BaseCommand):
    help = "Give the site this machine's ACESUP_TIME_ZONE, ACESUP_RULES and ACESUP_ACCESS."

    def handle(self, *args: Any, **options: Any) -> None:
        agreement.check(changes_settings=True)
        self.stdout.write("The site has this machine's settings. Restart every part with them.")
