from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_analysis_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="simulated_scores",
            field=models.JSONField(help_text="Simulated games, by cards cleared.", null=True),
        ),
    ]
