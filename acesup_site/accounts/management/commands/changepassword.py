from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from acesup_site.accounts.services import shut_out_others
from common.players.models import Player


class Command(changepassword.Command):
    help = "Reset a player's password, revoke their API tokens and disconnect single sign-on."

    def handle(self, *args: Any, **options: Any) -> str:
        name = options["username"] or getuser()
        if not (player := Player.objects.named(name)):
            raise CommandError(f"user '{name}' does not exist")
        done = super().handle(*args, **options | {"username": player.username})
        tokens, connections = shut_out_others(player)
        return f"{done}. Tokens revoked: {tokens}. Sign-on connections removed: {connections}."
