from datetime import timedelta

import pytest

from common.players.models import Player
from games.models import Deal
from leaderboards.services.leagues import create_league, join
from tests.support.factories import TODAY, browser_of, finish_on, make_player, ranking


@pytest.fixture
def league(ada, clock):
    """A member and an outsider win ten hard days running. Its owner wins two."""
    league, scout, outsider = create_league(ada, "Ours"), make_player("sam"), make_player("otto")
    join(scout, league.invite_code)
    for ago in range(1, 11):
        for player, cards in ((scout, 48), (outsider, 48), (ada, 48 if ago < 3 else 40)):
            finish_on(TODAY - timedelta(days=ago), player, cards)
    Deal.objects.update(simulated_scores=[0] * 47 + [3, 1])
    return league


def flagged(page):
    return sorted(suspect.player.username for suspect in page.context["suspects"])


def test_an_owner_sees_their_members_and_an_operator_everyone(league, ada):
    page = browser_of(ada).get(f"/leagues/{league.pk}/scouting/")
    assert flagged(page) == ["sam"]
    assert "Won 10 of their last 10" in page.text
    assert "at least <b>40,000 times" in page.text
    game = Player.objects.named("sam").games.first()
    assert f'href="/games/{game.id}/"' in page.text
    operator = browser_of(Player.objects.create_superuser("operator"))
    assert "/scouting/" in operator.get("/admin/games/game/").text
    assert flagged(operator.get("/scouting/")) == ["otto", "sam"]
    assert (1, "sam", 480) in ranking("all")


def test_an_owner_is_led_to_the_signs_only_while_there_are_some(league, ada):
    owner, members = browser_of(ada), f"/leagues/{league.pk}/members/"
    assert "/scouting/" in owner.get(members).text
    league.memberships.exclude(player=ada).delete()
    assert "/scouting/" not in owner.get(members).text


def test_nobody_else_sees_it(league, ada, client):
    member, own = browser_of(Player.objects.named("sam")), f"/leagues/{league.pk}/scouting/"
    assert [each.get(own).status_code for each in (client, member)] == [404, 403]
    assert {each.get("/scouting/").status_code for each in (client, member, browser_of(ada))} == {
        404
    }


def test_winning_every_deal_that_needs_no_luck_is_no_sign_unless_the_choices_were_bad(league):
    Deal.objects.update(needs_no_luck=True)
    operator = browser_of(Player.objects.create_superuser("operator"))
    assert flagged(operator.get("/scouting/")) == []
    Player.objects.named("otto").games.update(skill=0)
    Player.objects.named("sam").games.update(skill=-4)
    assert flagged(operator.get("/scouting/")) == ["sam"]
