"""The migrations that take boards and seasons from mean skill to mean accuracy."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from acesup_site.accounts.services import delete_player
from leaderboards.models import Entry, PlayerScorecard
from leaderboards.seasons.audit import audit_seasons
from leaderboards.seasons.models import Entrant, Season
from leaderboards.seasons.services.entrants import void_day
from leaderboards.services.audit import audit_entries, audit_tallies
from leaderboards.services.leagues import join
from tests.support.factories import (
    TODAY,
    at,
    browser_of,
    client_of,
    finish_on,
    make_player,
    with_skill,
)

# By mean skill ada leads, and bob and cy tie. By mean accuracy, all three differ.
SKILLS = {"ada": (0, 0, -3), "bob": (-1.1, -1.1, -1.1), "cy": (-0.2, -3.1, 0), "dee": (0, -30, 0)}
POINTS = {"ada": 400, "bob": 390, "cy": 390, "dee": 333}


@pytest.fixture
def season(new_season, league, ada, bob, clock):
    """A season whose last day has been played."""
    season, players = new_season(measure="skill"), [ada, bob, make_player("cy"), make_player("dee")]
    for player in players:
        join(player, league.invite_code)
    for offset in range(3):
        for player in players:
            game = finish_on(TODAY + timedelta(offset), player, 40)
            with_skill(game, SKILLS[player.username][offset])
    clock.move_to(at(season.last_day, "13:00"))
    return season


def store_as_release_1_2():
    Entrant.objects.update(accuracy="")
    PlayerScorecard.objects.update(accuracy="")
    for name, points in POINTS.items():
        Entrant.objects.filter(player__username=name).update(score=points)
        entries = Entry.objects.filter(player__username=name, board__endswith="/skill")
        entries.update(minus_score=-points)
    list(audit_tallies(mend=True))


def upgrade():
    for name in (
        "leaderboards.migrations.0007_boards_by_mean_accuracy",
        "leaderboards.seasons.migrations.0008_standings_by_mean_accuracy",
    ):
        import_module(name).rank_again(apps, None)
    assert not [*audit_entries(mend=False), *audit_tallies(mend=False), *audit_seasons(mend=False)]


def rows(viewer, path, mean_skill="total", **query):
    found = client_of(viewer).get(path, **query).json()["results"]
    return [(row["rank"], row["player"], row[mean_skill], row["accuracy"]) for row in found]


def test_boards_and_running_seasons_come_to_the_new_order(season, ada):
    store_as_release_1_2()
    upgrade()
    expected = [
        (1, "bob", -1.1, 88.1),
        (2, "ada", -1, 83.3),
        (3, "cy", -1.1, 82.7),
        (4, "dee", -1.67, 67),
    ]
    assert rows(ada, "leaderboards/2026-W11/", "skill", board="skill") == expected
    assert rows(ada, f"seasons/{season.pk}/standings/") == expected


def test_a_finished_season_keeps_its_places_and_its_champion(season, ada, clock):
    store_as_release_1_2()
    clock.shift(timedelta(days=3))
    assert client_of(ada).get(f"seasons/{season.pk}/").json()["champions"] == ["ada"]
    upgrade()
    assert client_of(ada).get(f"seasons/{season.pk}/").json()["champions"] == ["ada"]
    assert rows(ada, f"seasons/{season.pk}/standings/") == [
        (1, "ada", -1, 83.3),
        (2, "bob", -1.1, 88.1),
        (2, "cy", -1.1, 82.7),
        (4, "dee", -1.67, 67),
    ]
    assert "an earlier way of averaging" in browser_of(ada).get(f"/seasons/{season.pk}/").text


def test_voided_days_and_former_players_get_their_accuracy(season, ada):
    dee, bob = (season.entrants.get(player__username=name) for name in ("dee", "bob"))
    ruined = season.days[1]
    void_day(season, ada, dee.pk, ruined, "Called away")
    delete_player(bob.player)
    store_as_release_1_2()
    Entrant.objects.filter(pk=dee.pk).update(uncounted={str(ruined): [40, 0]})
    Entrant.objects.filter(pk=bob.pk).update(score=POINTS["bob"])
    upgrade()
    assert Entrant.objects.get(pk=dee.pk).record.outcome(ruined) == (40, 0, 10)
    assert Entrant.objects.get(pk=bob.pk).score == 881
    assert not Season.objects.get().placed_by_mean_skill
