from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from common import environment, keys


class Command(BaseCommand):
    help = (
        "Change one of the site's secrets to the value of its variable or, if that is not set, to "
        "a new one in the data folder. Players stay signed in."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", type=str.upper, choices=environment.SECRET_NAMES)

    def handle(self, *args: Any, **options: Any) -> None:
        name, folder = options["name"], settings.ACESUP_DATA_DIR
        keys.record_secrets(keys.current_secrets())
        if secret := environment.verbatim(name):
            source = "the value of the variable"
        else:
            secret = environment.make_secret(name, folder)
            source = f"the new value in {environment.secret_file(name, folder)}"
        keys.replace_secret(name, secret)
        self.stdout.write(f"{name} is now {source}. Restart every part of the site with it.")
