from datetime import timedelta
from itertools import groupby, islice
from operator import itemgetter

from django.db import migrations


def fill(apps, schema_editor):
    scorecard_model = apps.get_model("leaderboards", "PlayerScorecard")
    games = apps.get_model("games", "Game").objects.filter(
        kind="first", voided=False, finished_at__isnull=False
    )
    rows = games.order_by("player_id").values_list("player_id", "deal__date", "cleared").iterator()

    def scorecard(player_id, played):
        marks = {day: chr(ord("0") + cleared) for _, day, cleared in played}
        first = min(marks)
        days = (first + timedelta(offset) for offset in range((max(marks) - first).days + 1))
        return scorecard_model(
            player_id=player_id,
            cleared_from=first,
            cleared="".join(marks.get(day, ".") for day in days),
        )

    cards = (scorecard(*group) for group in groupby(rows, itemgetter(0)))
    while batch := list(islice(cards, 1000)):
        scorecard_model.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_scorecards"), ("games", "0001_initial")]

    operations = [migrations.RunPython(fill)]
