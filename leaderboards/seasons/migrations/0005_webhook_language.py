from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("seasons", "0004_without_replaced_fields")]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="language",
            field=models.CharField(default="en", help_text="Of its posts.", max_length=20),
        ),
    ]
