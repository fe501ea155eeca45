from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.scorekeeper import forget_player

        # A signal, so that no way of deleting a player can leave them counted.
        pre_delete.connect(forget_player, sender=settings.AUTH_USER_MODEL)
