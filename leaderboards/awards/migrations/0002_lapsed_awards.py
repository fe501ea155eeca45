from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("awards", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="fell_from",
            field=models.IntegerField(help_text="A score that its player has lost.", null=True),
        ),
        migrations.AddField(
            model_name="award",
            name="is_lapsed",
            field=models.BooleanField(default=False, help_text="Kept so as not to be told twice."),
        ),
    ]
