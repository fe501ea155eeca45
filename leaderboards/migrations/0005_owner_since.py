from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0004_league_owner"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="owner_since",
            field=models.DateTimeField(help_text="When the league passed to them.", null=True),
        ),
    ]
