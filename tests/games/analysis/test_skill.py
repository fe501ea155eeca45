"""Every finished game gets its skill, unasked."""

import pytest
from django.core.management import CommandError, call_command

from games.accuracy import accuracy
from games.analysis import skill
from games.engine import STANDARD
from games.models import Game, Review
from games.services.deadlines import settle_due_days
from games.services.records import adopt_games
from games.solver import REFERENCE_VERSION
from games.solver.skill import measure_skill
from tests.support.factories import TOMORROW, WIN, at, dealing, finish, make_guest, with_skill
from tests.support.jobs import analyse


def test_a_game_has_its_figure_once_it_is_over(api, deal):
    game = api.start(dealing(3)).json()
    analyse()
    assert api.stored(game)["skill"] is None
    assert api.save(game, WIN).json()["skill"] is None
    analyse()
    stored = Game.objects.get()
    expected = measure_skill(deal.cards, stored.log, STANDARD, deal.series.secret)
    assert api.stored(game)["skill"] == expected.total
    assert (stored.skill_losses, stored.skill_version) == (expected.loss_by_kind, REFERENCE_VERSION)
    deal.refresh_from_db()
    assert 0 <= deal.win_rate <= 1


def test_a_game_ended_by_settling_is_measured_and_one_played_on_only_from_there(api, deal, clock):
    careless = api.start(["d"] * 12).json()
    clock.move_to(at(TOMORROW, "01:00"))
    settle_due_days()
    branch = api.post(f"games/{careless['id']}/branches/", round=12).json()
    while branch["legal_moves"] and branch["legal_moves"][0][0] == "x":
        branch = api.save(branch, [*branch["moves"], branch["legal_moves"][0]]).json()
    api.save(branch, branch["moves"], finish=True)
    analyse()
    assert api.stored(careless)["skill"] < -10
    assert api.stored(branch)["skill"] == 0


def test_a_game_that_changes_hands_while_it_is_measured_keeps_its_figure(ada, deal):
    guest = make_guest()
    game = finish(guest, deal, 20)
    adopt_games(ada, guest)
    skill.measure_game(game)
    assert ada.games.get().skill < 0
    call_command("audit")


@pytest.mark.parametrize("flags", [[], ["--all-skill"]])
@pytest.mark.parametrize("damage", [{"skill": 3.0}, {"skill_losses": {}}])
def test_audit_finds_and_mends_a_wrong_figure(ada, deal, damage, flags, capsys):
    finish(ada, deal, 20)
    analyse()
    right = Game.objects.values().get()
    Game.objects.update(**damage)
    with pytest.raises(CommandError):
        call_command("audit", *flags)
    assert "skill stored as" in capsys.readouterr().out
    call_command("audit", "--rebuild", *flags)
    assert Game.objects.values().get() == right


def test_a_new_reference_has_old_games_measured_again_and_the_boards_follow(ada, api, deal):
    game = with_skill(finish(ada, deal, 20), 0.5)
    Game.objects.update(skill_version=REFERENCE_VERSION - 1)
    Review.objects.create(game=game, findings={"skill": 0.5})
    analyse()
    stored = Game.objects.get()
    assert (stored.skill_version, api.get("me/").json()["skill"]) == (REFERENCE_VERSION, -5)
    assert not Review.objects.exists()
    call_command("audit")


def test_a_game_that_release_1_1_measured_gets_its_choices_and_keeps_its_skill(ada, api, deal):
    game = {"id": finish(ada, deal, 20).id}
    analyse()
    measured = api.stored(game)
    assert measured["choices"][-1]["best"] is False
    assert measured["accuracy"] == accuracy(measured["skill"]) < 50
    Game.objects.update(choices=None, skill_version=0)
    call_command("audit")
    analyse()
    assert api.stored(game) == measured
