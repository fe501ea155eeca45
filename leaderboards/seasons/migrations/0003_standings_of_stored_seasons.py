"""Stores the standings of existing seasons, and turns waiting posts back into plain text."""

import re
from collections import defaultdict
from datetime import date
from html import unescape

from django.db import migrations
from django.utils import timezone

COLUMNS = [
    *("cleared", "skill", "uncounted", "score", "days", "days_measured"),
    *("is_withdrawn", "is_shown", "is_final", "is_champion"),
]


def points_of(skill):
    return None if skill is None else max(0, round(100 * (skill + 5)))


def written(values, first_day):
    length = (max(values) - first_day).days + 1 if values else 0
    marks = ["."] * length
    for day, value in values.items():
        marks[(day - first_day).days] = chr(ord("0") + value)
    return "".join(marks)


def running_cells(apps, season, entrants):
    """Returns each entrant's (state, cleared, skill) by day, from their games and notes."""
    cells, voided = defaultdict(dict), set()
    notes = apps.get_model("seasons", "EntrantDay").objects.filter(
        entrant__season=season, day__lte=season.last_day
    )
    for entrant_id, day, reason in notes.values_list("entrant", "day", "void_reason"):
        if season.series_id:
            cells[entrant_id][day] = ("opened", None, None)
        if reason:
            voided.add((entrant_id, day))
    by_player = {each.player_id: each.pk for each in entrants if each.player_id}
    games = apps.get_model("games", "Game").objects.filter(
        deal__series=season.series_id or "daily",
        deal__date__range=(season.first_day, season.last_day),
        player__in=list(by_player),
        kind="first",
        finished_at__isnull=False,
    )
    columns = ("player", "deal__date", "cleared", "skill", "voided")
    for player_id, day, cleared, skill, is_voided in games.values_list(*columns):
        if day.isoweekday() in season.weekdays:
            is_voided = is_voided or (by_player[player_id], day) in voided
            cells[by_player[player_id]][day] = ("voided" if is_voided else "played", cleared, skill)
    return cells


def fill(season, entrant, cells):
    cleared, points, uncounted = {}, {}, {}
    for day, (state, cards, skill) in cells.items():
        if state in ("opened", "voided"):
            uncounted[day.isoformat()] = None if state == "opened" else [cards, points_of(skill)]
            continue
        cleared[day] = cards
        if skill is not None:
            points[day] = points_of(skill)
    entrant.cleared = written(cleared, season.first_day)
    entrant.skill = written(points, season.first_day)
    entrant.uncounted, entrant.days = uncounted, len(cleared)
    if season.measure == "skill":
        entrant.score = round(sum(points.values()) / len(points)) if points else None
        entrant.days_measured = len(points)
    else:
        entrant.score = sum(sorted(cleared.values(), reverse=True)[: season.best])
        entrant.days_measured = len(cleared)
    entrant.is_shown = bool(cells) and bool(season.series_id or not entrant.is_withdrawn)


def store_standings(apps, schema_editor):
    entrant_model, now = apps.get_model("seasons", "Entrant"), timezone.now()
    for season in apps.get_model("seasons", "Season").objects.all():
        entrants = list(entrant_model.objects.filter(season=season).select_related("player"))
        running = None if season.finished_at else running_cells(apps, season, entrants)
        for entrant in entrants:
            if running is not None:
                player, cells = entrant.player, running[entrant.pk]
                is_ranked = player and not (player.is_hidden or player.is_bot or entrant.has_left)
                entrant.is_withdrawn = not is_ranked
            else:
                final = entrant.final or {"cells": {}, "rank": 0}
                cells = {date.fromisoformat(day): cell for day, cell in final["cells"].items()}
                entrant.is_final = True
                entrant.is_champion = final["rank"] == 1 and not final["days_needed"]
            fill(season, entrant, cells)
        entrant_model.objects.bulk_update(entrants, COLUMNS, batch_size=50)
        season.settle_due_at = now
        season.deals_due_at = now if season.series_id and not season.finished_at else None
        season.save()


def store_texts(apps, schema_editor):
    for post in apps.get_model("seasons", "Post").objects.all():
        if "content" in post.body:
            post.text = re.sub(r"\\(.)", r"\1", post.body["content"])
        else:
            post.text = unescape(post.body["text"])
        post.save()


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_stored_standings")]

    operations = [migrations.RunPython(store_standings), migrations.RunPython(store_texts)]
