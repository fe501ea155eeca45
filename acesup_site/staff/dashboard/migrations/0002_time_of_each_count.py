import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dashboard", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="daycount",
            name="counted_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="daycount",
            name="recount_at",
            field=models.DateTimeField(help_text="Null asks for a count at once.", null=True),
        ),
    ]
