from django.db import migrations
from django.db.models import Min, OuterRef


def fill(apps, schema_editor):
    answers = apps.get_model("challenges", "Answer").objects
    games = apps.get_model("games", "Game").objects
    answers.update(player=games.filter(pk=OuterRef("game")).values("player"))
    # A player who answered one link with two games is shown once.
    first = answers.values("challenge", "player").annotate(first=Min("pk")).values("first")
    answers.exclude(pk__in=first).delete()


class Migration(migrations.Migration):
    dependencies = [("challenges", "0002_answer_player")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
