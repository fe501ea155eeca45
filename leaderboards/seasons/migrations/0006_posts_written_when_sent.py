import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0005_webhook_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="day",
            field=models.DateField(
                help_text="Whose results to post. None is the champions.", null=True
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="seasons.season",
            ),
        ),
        migrations.AlterField(
            model_name="post",
            name="text",
            field=models.TextField(default="", help_text="Plain text, for a post with no season."),
        ),
    ]
