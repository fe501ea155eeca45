"""Puts each game's accuracy on the scorecards, and ranks the skill boards by the mean of those."""

from collections import Counter, defaultdict
from datetime import timedelta

from django.db import migrations

PLAYERS_PER_BATCH = 200
BAND, SHARDS, OF_BANDS = 64, 8, -1


def tenths_of(points, skill_of_game):
    """Return a day's accuracy. Points stop at a skill of -5, so a worse game is read itself."""
    skill = min(points / 100 - 5, 0)
    if points == 0 and skill_of_game is not None:
        skill = min(skill, skill_of_game)
    return round(10 * round(100 / (1 + (skill / 3) ** 2), 1))


def fill(card, ruined_games):
    """Write a scorecard's accuracy, and return its score on each skill board by the board's key."""
    marks, by_board = [], defaultdict(list)
    for index, mark in enumerate(card.skill):
        if mark == ".":
            marks.append(mark)
            continue
        day = card.skill_from + timedelta(index)
        tenths = tenths_of(ord(mark) - ord("0"), ruined_games.get((card.pk, day)))
        marks.append(chr(ord("0") + tenths))
        year, week, _weekday = day.isocalendar()
        for period in (f"{year:04}-W{week:02}", day.isoformat()[:7], "all"):
            by_board[f"{period}/skill"].append(tenths)
    card.accuracy = "".join(marks)
    return {key: (2 * sum(days) + len(days)) // (2 * len(days)) for key, days in by_board.items()}


def rank_again(apps, schema_editor):
    card_model, entry_model, tally_model = (
        apps.get_model("leaderboards", name) for name in ("PlayerScorecard", "Entry", "Tally")
    )
    measured = card_model.objects.exclude(skill="").order_by("pk")
    ruined = apps.get_model("games", "Game").objects.filter(
        kind="first", deal__series="daily", voided=False, skill__lt=-5
    )
    counts, last = Counter(), 0
    while cards := list(measured.filter(pk__gt=last)[:PLAYERS_PER_BATCH]):
        ids, last = [card.pk for card in cards], cards[-1].pk
        rows = ruined.filter(player__in=ids).values_list("player", "deal__date", "skill")
        ruined_games = {(player_id, day): skill for player_id, day, skill in rows}
        scores = {card.pk: fill(card, ruined_games) for card in cards}
        card_model.objects.bulk_update(cards, ["accuracy"])
        entries = list(entry_model.objects.filter(player__in=ids, board__endswith="/skill"))
        for entry in entries:
            score = scores[entry.player_id].get(entry.board, 0)
            entry.minus_score = -score
            band, shard = score // BAND, entry.player_id % SHARDS
            counts[entry.board, band, score, shard] += 1
            if band:
                counts[entry.board, OF_BANDS, band, shard] += 1
        entry_model.objects.bulk_update(entries, ["minus_score"], batch_size=200)
    tally_model.objects.filter(board__endswith="/skill").delete()
    tallies = (
        tally_model(board=board, band=band, bucket=bucket, shard=shard, players=players)
        for (board, band, bucket, shard), players in counts.items()
    )
    tally_model.objects.bulk_create(tallies, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0006_accuracy_of_each_day"),
        ("games", "0008_claims_and_paths"),
    ]

    operations = [migrations.RunPython(rank_again)]
