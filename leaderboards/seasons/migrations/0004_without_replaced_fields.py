from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seasons", "0003_standings_of_stored_seasons")]

    operations = [
        migrations.RemoveField(model_name="entrant", name="final"),
        migrations.RemoveField(model_name="post", name="attempts"),
        migrations.RemoveField(model_name="post", name="body"),
        migrations.RemoveField(model_name="post", name="due_at"),
        migrations.RemoveField(model_name="season", name="last_played_at"),
    ]
