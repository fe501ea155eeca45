from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reminders", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="reminder",
            name="failed_at",
            field=models.DateTimeField(db_index=True, help_text="When one last failed.", null=True),
        ),
        migrations.AlterField(
            model_name="reminder",
            name="browser",
            field=models.CharField(
                help_text="An id that the browser's session holds.", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="reminder",
            name="unanswered",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Reminders sent in a row with no daily game between them."
            ),
        ),
    ]
