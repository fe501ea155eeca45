from typing import Any

from django.contrib.auth.management.commands import changepassword

from acesup_site.accounts.models import Player
from acesup_site.accounts.services import revoke_tokens


class Command(changepassword.Command):
    help = "Reset a player's password, and revoke their API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        player = Player.objects.named(options["username"] or "")
        if player:
            options["username"] = player.username
        done = str(super().handle(*args, **options))
        return f"{done}. Tokens revoked: {revoke_tokens(player)}." if player else done
