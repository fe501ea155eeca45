"""Games with outdated marks get skill version 0, so that the worker measures them again."""

from django.db import migrations, models


def lower_skill_version(apps, schema_editor):
    apps.get_model("games", "Game").objects.filter(marks_outdated=True).update(skill_version=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_pick_coming_deals_again")]

    operations = [
        migrations.RemoveIndex(model_name="game", name="skill_versions"),
        migrations.RunPython(lower_skill_version, migrations.RunPython.noop),
        migrations.RemoveIndex(model_name="game", name="marks_outdated"),
        migrations.RemoveField(model_name="game", name="marks_outdated"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["skill_version", "finished_at"], name="skill_versions"),
        ),
    ]
