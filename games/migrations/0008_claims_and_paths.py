"""Claims move to the app for owed work, and a season's series learns where its pages are."""

from uuid import UUID

from django.db import migrations

JOBS = {
    "games.game": "skill",
    "games.review": "reviews",
    "games.hint": "hints",
    "games.deal": "simulated scores",
    "arena.run": "arena runs",
}


def move_claims(apps, schema_editor):
    claims = apps.get_model("work", "Claim").objects
    for old in apps.get_model("games", "Claim").objects.all():
        claims.create(
            job=JOBS.get(old.job, old.job),
            key=old.key,
            attempts=old.attempts,
            is_last_attempt=old.attempts >= 3,
            due_at=old.due_at,
        )


def set_paths(apps, schema_editor):
    # Until now, every series but the site's has been a season's, with that season's id.
    for series in apps.get_model("games", "Series").objects.exclude(id="daily"):
        series.path = f"seasons/{UUID(series.id)}/"
        series.save(update_fields=["path"])


class Migration(migrations.Migration):
    dependencies = [("games", "0007_choices_and_deal_orders"), ("work", "0001_initial")]

    operations = [
        migrations.RunPython(move_claims),
        migrations.RunPython(set_paths),
        migrations.DeleteModel(name="Claim"),
    ]
