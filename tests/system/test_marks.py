"""Marks reach players while the analysis worker is busy with something else."""

import pytest

from tests.support.processes import wait_for
from tests.system.players import Player

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("setup", ["small", "large"])
def test_a_game_gets_its_marks_in_the_middle_of_a_review(new_site, setup):
    site = new_site(setup, DJANGO_SETTINGS_MODULE="tests.system.endless_review")
    site.serve()
    ada, bob = Player(site, "ada"), Player(site, "bob")
    reviewed = ada.finished_game()
    ada.review(reviewed)
    wait_for((site.folder / "reviewing").exists, 300)
    # A first try, and a retry.
    for _ in range(2):
        bob.finished_game()
    wait_for(lambda: not site.query("SELECT 1 FROM games_game WHERE skill IS NULL"))
    assert ada.review(reviewed).status_code == 202
