import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_times_of_stored_deals")]

    operations = [
        migrations.AlterField(
            "deal",
            "series",
            models.ForeignKey(
                "games.series",
                django.db.models.deletion.CASCADE,
                default="daily",
                related_name="deals",
                db_index=False,
            ),
        ),
        migrations.AlterField("deal", "date", models.DateField()),
        migrations.AlterField("deal", "opens_at", models.DateTimeField()),
        migrations.AlterField("deal", "closes_at", models.DateTimeField()),
        migrations.AlterField("deal", "settles_at", models.DateTimeField()),
        migrations.AddConstraint(
            "deal", models.UniqueConstraint(fields=("series", "date"), name="one_deal_a_day")
        ),
        migrations.AddIndex(
            "deal",
            models.Index(
                fields=["settles_at"], condition=models.Q(settled_at=None), name="deals_to_settle"
            ),
        ),
        migrations.AddIndex(
            "game", models.Index(fields=["player", "started_at"], name="latest_games_of_player")
        ),
        migrations.AddIndex("game", models.Index(fields=["started_at"], name="latest_games")),
    ]
