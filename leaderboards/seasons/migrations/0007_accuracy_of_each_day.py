from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("seasons", "0006_posts_written_when_sent")]

    operations = [
        migrations.AddField(
            "entrant",
            "accuracy",
            models.TextField(default="", help_text="A character a day, from the first day."),
        ),
        migrations.AddField(
            "season",
            "placed_by_mean_skill",
            models.BooleanField(
                default=False,
                help_text="It finished when scores were mean skill, and keeps those scores.",
            ),
        ),
    ]
