from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0008_bonus_cards")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="board_code",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
    ]
