import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex("entry", "board_order"),
        migrations.RenameField("entry", "minus_cleared", "minus_score"),
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["board", "minus_score", "reached_at", "player"], name="board_order"
            ),
        ),
        migrations.CreateModel(
            name="PlayerScorecard",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        settings.AUTH_USER_MODEL,
                        django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                ("cleared_from", models.DateField()),
                ("cleared", models.TextField()),
                ("skill_from", models.DateField(default=datetime.date(1, 1, 1))),
                ("skill", models.TextField(default="")),
            ],
        ),
    ]
