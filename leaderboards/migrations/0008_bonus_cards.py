from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0007_boards_by_mean_accuracy"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="bonus",
            field=models.IntegerField(db_default=0, default=0, help_text="Part of the score."),
        ),
        migrations.AddField(
            model_name="playerscorecard",
            name="bonus",
            field=models.TextField(
                db_default="", default="", help_text="It begins on `cleared_from`."
            ),
        ),
    ]
