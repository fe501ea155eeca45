from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            "answer",
            "player",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True),
        ),
    ]
