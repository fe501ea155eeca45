import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.deal


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                (
                    "rules",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("standard", "Standard"),
                            ("classic", "Classic"),
                            ("strict", "Strict"),
                        ],
                        max_length=10,
                    ),
                ),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("secret", models.CharField(default=games.models.deal.new_secret, max_length=64)),
                (
                    "players",
                    models.ManyToManyField(
                        help_text="Who may see any other series.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"verbose_name_plural": "series"},
        ),
        migrations.AddField(
            "deal",
            "series",
            models.ForeignKey(
                "games.series",
                django.db.models.deletion.CASCADE,
                null=True,
                related_name="deals",
                db_index=False,
            ),
        ),
        migrations.AddField("deal", "opens_at", models.DateTimeField(null=True)),
        migrations.AddField("deal", "closes_at", models.DateTimeField(null=True)),
        migrations.AddField("deal", "settles_at", models.DateTimeField(null=True)),
    ]
