"""Games get a close call, and stored reviews are dropped so that they are computed again."""

from django.db import migrations, models
from django.db.models import Q


def outdate_marks_and_reviews(apps, schema_editor):
    # Marks now cross every sure mistake, and release 1.1 stored none at all.
    apps.get_model("games", "Game").objects.filter(skill__isnull=False).update(marks_outdated=True)
    # Each is computed when it is next asked for, so the worker is left with no backlog.
    apps.get_model("games", "Review").objects.filter(findings__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0008_claims_and_paths")]

    operations = [
        migrations.RemoveIndex(model_name="game", name="choices_owed"),
        migrations.RemoveField(model_name="review", name="blind_half"),
        migrations.AddField(
            model_name="game",
            name="close_call",
            field=models.PositiveSmallIntegerField(
                help_text="The round that lost the win, if it was no mistake.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="marks_outdated",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The choices and close call need working out.",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=Q(marks_outdated=True), fields=["finished_at"], name="marks_outdated"
            ),
        ),
        migrations.RunPython(outdate_marks_and_reviews, migrations.RunPython.noop),
    ]
