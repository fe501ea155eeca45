from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def skip_the_write_ahead_log(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Counting a hit then waits for no disk. A crash of PostgreSQL resets the counts."""
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE limits_ratewindow SET UNLOGGED")


class Migration(migrations.Migration):
    dependencies = [("limits", "0001_initial")]
    operations = [migrations.RunPython(skip_the_write_ahead_log, migrations.RunPython.noop)]
