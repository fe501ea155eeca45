from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_deals_of_a_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="simulated_scores",
            field=models.JSONField(help_text="Simulated games, by cards cleared.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="first_round",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="The rounds before it were taken from another game.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="skill",
            field=models.FloatField(help_text="In cards, against the reference player.", null=True),
        ),
    ]
