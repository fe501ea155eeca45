from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_players_with_email")]

    operations = [
        migrations.AlterModelOptions(name="session", options={}),
        migrations.RemoveField(model_name="session", name="form_digest"),
        migrations.RenameField(model_name="session", old_name="session_key", new_name="digest"),
        migrations.AlterField(
            model_name="session",
            name="digest",
            field=models.CharField(max_length=64, primary_key=True, serialize=False),
        ),
        migrations.AlterField(model_name="session", name="session_data", field=models.TextField()),
        migrations.AlterField(
            model_name="session", name="expire_date", field=models.DateTimeField(db_index=True)
        ),
        migrations.AddField(
            model_name="player",
            name="is_email_confirmed",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="new_email",
            field=models.EmailField(blank=True, db_default="", editable=False, max_length=254),
        ),
        migrations.AddField(
            model_name="resetmail",
            name="is_confirmation",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
