from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "common.players"
    # Stored tables, migrations and permissions are filed under this label.
    label = "accounts"
