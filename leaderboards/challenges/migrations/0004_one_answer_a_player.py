from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("challenges", "0003_players_of_stored_answers")]

    operations = [
        migrations.RemoveConstraint("answer", "one_answer"),
        migrations.RemoveField("answer", "game"),
        migrations.AlterField(
            "answer",
            "player",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="answers"),
        ),
        migrations.AddConstraint(
            "answer", models.UniqueConstraint(fields=["challenge", "player"], name="one_answer")
        ),
    ]
