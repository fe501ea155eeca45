from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_owner_since")]

    operations = [
        migrations.AddField(
            "playerscorecard",
            "accuracy",
            models.TextField(default="", help_text="It has the same days as `skill`."),
        ),
    ]
