"""Stores the accuracy of each entrant's days, and ranks unfinished seasons by the mean of those.

A finished season keeps its scores, and so its places and its champions.
"""

from datetime import date, timedelta

from django.db import migrations


def tenths_of(points, skill_of_game):
    """Return a day's accuracy. Points stop at a skill of -5, so a worse game is read itself."""
    if points is None:
        return None
    skill = min(points / 100 - 5, 0)
    if points == 0 and skill_of_game is not None:
        skill = min(skill, skill_of_game)
    return round(10 * round(100 / (1 + (skill / 3) ** 2), 1))


def fill(season, entrant, ruined_games):
    def tenths_on(day, points):
        return tenths_of(points, ruined_games.get((entrant.player_id, day)))

    days = [
        None if mark == "." else tenths_on(season.first_day + timedelta(index), ord(mark) - 48)
        for index, mark in enumerate(entrant.skill)
    ]
    entrant.accuracy = "".join("." if tenths is None else chr(48 + tenths) for tenths in days)
    for day, voided in entrant.uncounted.items():
        if voided:
            voided.append(tenths_on(date.fromisoformat(day), voided[1]))
    measured = [tenths for tenths in days if tenths is not None]
    if season.measure == "skill" and measured and not season.finished_at:
        entrant.score = (2 * sum(measured) + len(measured)) // (2 * len(measured))


def rank_again(apps, schema_editor):
    season_model, entrant_model = (
        apps.get_model("seasons", name) for name in ("Season", "Entrant")
    )
    ruined = apps.get_model("games", "Game").objects.filter(kind="first", skill__lt=-5)
    for season in season_model.objects.all():
        entrants = entrant_model.objects.filter(season=season)
        rows = ruined.filter(
            player__in=entrants.values("player"),
            deal__series=season.series_id or "daily",
            deal__date__range=(season.first_day, season.last_day),
        ).values_list("player", "deal__date", "skill")
        ruined_games = {(player_id, day): skill for player_id, day, skill in rows}
        for entrant in entrants:
            fill(season, entrant, ruined_games)
        entrant_model.objects.bulk_update(
            entrants, ["accuracy", "uncounted", "score"], batch_size=50
        )
    finished = season_model.objects.filter(measure="skill", finished_at__isnull=False)
    finished.update(placed_by_mean_skill=True)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0007_accuracy_of_each_day"), ("games", "0008_claims_and_paths")]

    operations = [migrations.RunPython(rank_again)]
