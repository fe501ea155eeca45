from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from common.players.names import lookalike_keys


def update_name_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Names that have come to share a key all stay, as namesakes."""
    players = apps.get_model("accounts", "Player").objects.exclude(username=None)
    stored = players.order_by("pk").values_list("pk", "username", "name_key").iterator()
    changed = [(pk, key) for pk, name, old in stored if (key := lookalike_keys(name)[0]) != old]
    for pk, key in changed:
        namesake = pk if players.filter(name_key=key).exists() else 0
        players.filter(pk=pk).update(name_key=key, namesake=namesake)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_namesakes_and_reset_mail")]
    operations = [migrations.RunPython(update_name_keys)]
