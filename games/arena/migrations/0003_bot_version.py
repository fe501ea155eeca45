from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("arena", "0002_reference")]

    # The table is named first, so that renaming the model changes nothing in the database.
    operations = [
        migrations.AlterModelTable("entry", "arena_entry"),
        migrations.RenameModel("Entry", "BotVersion"),
    ]
