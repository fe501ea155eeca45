from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0003_scorecards_of_stored_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="is_owner",
            field=models.BooleanField(default=False, help_text="The league was handed to them."),
        ),
    ]
