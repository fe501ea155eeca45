import pytest

from acesup_site.accounts.services import delete_player, update_player
from leaderboards.models import League
from leaderboards.services import leagues
from tests.support.factories import browser_of, client_of, finish, make_guest, make_player


@pytest.fixture
def bob(db):
    return make_player("bob")


@pytest.fixture
def league(ada, bob):
    browser_of(ada).post("/leagues/", {"name": "<b>Third</b>  floor"})
    league = League.objects.get()
    browser_of(bob).post(f"/leagues/join/{league.invite_code}/")
    return league


def change(player, league, action):
    return browser_of(player).post(f"/leagues/{league.pk}/members/", {"action": action})


def status_for(player, league):
    return client_of(player).get(f"leagues/{league.pk}/leaderboards/today/").status_code


@pytest.mark.parametrize("board", ["today/", "today/?board=best", "2026-W11/", "2026-03/", "all/"])
def test_a_members_token_reads_every_board_among_members(league, ada, bob, deal, board):
    for player, cards in [(make_player("outsider"), 48), (ada, 30), (bob, 40)]:
        finish(player, deal, cards)
    answer = client_of(ada).http.get(f"/api/v1/leagues/{league.pk}/leaderboards/{board}").json()
    assert [(row["rank"], row["player"]) for row in answer["results"]] == [(1, "bob"), (2, "ada")]
    assert (answer["players"], answer["me"]["rank"]) == (2, 2)


def test_the_page_and_csv_show_members_and_the_name_as_text(league, ada, deal):
    finish(make_player("outsider"), deal, 48)
    finish(ada, deal, 30)
    page = browser_of(ada).get(f"/leagues/{league.pk}/").text
    assert "&lt;b&gt;Third&lt;/b&gt; floor" in page
    assert "outsider" not in page
    download = browser_of(ada).get(f"/leagues/{league.pk}/today/board.csv")
    assert b"".join(download.streaming_content).splitlines()[1:] == [b"1,ada,30,1,0,,0,30"]


def test_outsiders_get_404(client, league):
    pages = [f"/leagues/{league.pk}/{part}" for part in ("", "members/", "all/", "all/board.csv")]
    for outsider in (client, browser_of(make_player("outsider")), browser_of(make_guest())):
        for page in [*pages, f"/api/v1/leagues/{league.pk}/"]:
            assert outsider.get(page).status_code == 404
        assert outsider.post(pages[1], {"action": "delete"}).status_code == 404


def test_only_the_owner_removes_renews_and_deletes(league, ada, bob):
    remove_bob = f"remove {league.memberships.get(player=bob).pk}"
    assert {change(bob, league, act).status_code for act in (remove_bob, "renew", "delete")} == {
        403
    }
    change(ada, league, remove_bob)
    change(ada, league, "renew")
    assert browser_of(bob).post(f"/leagues/join/{league.invite_code}/").status_code == 404
    assert status_for(bob, league) == 404
    change(ada, league, "delete")
    assert not League.objects.exists()


def test_a_league_passes_on_when_its_owner_goes_and_ends_when_empty(league, ada, bob):
    delete_player(ada)
    assert change(bob, league, "renew").status_code == 302
    change(bob, league, "leave")
    assert not League.objects.exists()


def test_a_guest_must_choose_a_name_and_a_full_league_takes_nobody(league, monkeypatch):
    invite = f"/leagues/join/{league.invite_code}/"
    assert "Choose a name before" in browser_of(make_guest()).post(invite).text
    monkeypatch.setattr(leagues, "MOST_MEMBERS", 2)
    assert "is full" in browser_of(make_player("cy")).post(invite).text
    assert league.memberships.count() == 2


def test_the_api_makes_and_lists_leagues(api):
    made = [api.post("leagues/", name=name).json() for name in ("A", "B")]
    first = api.get("leagues/", limit=1).json()
    assert first["results"] == made[:1]
    assert api.http.get(first["next"]).json() == {"results": made[1:], "next": None}
    assert api.post("leagues/", name="\u200b").status_code == 400


def test_the_owner_sees_and_removes_a_hidden_member_after_a_question(league, ada, bob):
    cy = make_player("cy")
    leagues.join(cy, league.invite_code)
    update_player(bob, is_hidden=True)
    members, membership = f"/leagues/{league.pk}/members/", league.memberships.get(player=bob)
    assert "bob" not in browser_of(cy).get(members).text
    assert f"?remove={membership.pk}" in browser_of(ada).get(members).text
    assert (
        'Remove <bdi translate="no">bob</bdi>?'
        in browser_of(ada).get(members, {"remove": membership.pk}).text
    )
    assert status_for(bob, league) == 200
    for _ in range(2):
        assert change(ada, league, f"remove {membership.pk}").status_code == 302
    assert status_for(bob, league) == 404


def test_hiding_the_owner_does_not_hand_the_league_on(league, ada, bob):
    update_player(ada, is_hidden=True)
    assert change(bob, league, "delete").status_code == 403
    assert change(ada, league, "renew").status_code == 302


def test_a_league_never_passes_to_a_bot_and_its_new_owner_is_told(league, ada, bob):
    robot, cy = make_player("robot", bot=True), make_player("cy")
    for player in (robot, cy):
        leagues.join(player, league.invite_code)
    members = f"/leagues/{league.pk}/members/"
    fields = {"action": "hand-over", "member": league.memberships.get(player=robot).pk}
    assert "handed to a bot" in browser_of(ada).post(members, fields, follow=True).text
    change(bob, league, "leave")
    assert 'The league passes to <bdi translate="no">cy</bdi>' in browser_of(ada).get(members).text
    change(ada, league, "leave")
    assert "has passed to you" in browser_of(cy).get("/leagues/").text
    assert "leaving deletes it" in browser_of(cy).get(members).text
    change(cy, league, "leave")
    assert not League.objects.exists()
