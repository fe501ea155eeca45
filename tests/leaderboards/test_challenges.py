"""A challenge's link, from sharing it to withdrawing it."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test.utils import CaptureQueriesContext

from acesup_site.accounts.services import delete_player, update_player
from common.players.models import Player, Session
from games.engine import read_deck
from games.models import Deal, Game, Series
from games.services.games import start_daily, start_numbered
from games.services.records import set_voided
from leaderboards.challenges.models import Answer, Challenge
from leaderboards.challenges.selectors import friends_of, news_for, parting_of
from leaderboards.services.leagues import create_league, join
from tests.support.client import error_of
from tests.support.factories import (
    DECK,
    TODAY,
    TOMORROW,
    WIN,
    at,
    browser_of,
    client_of,
    dealing,
    finish,
    finish_on,
    make_deal,
    make_guest,
    make_player,
    position_after,
    sign_in_as,
    with_skill,
)
from tests.support.threads import at_once


def share(game):
    return client_of(game.player).post(f"games/{game.id}/challenge/")


def link_of(game):
    return share(game).json()["url"].removeprefix("http://testserver")


def words(player, address):
    return " ".join(re.sub(r"<[^>]*>", "", browser_of(player).get(address).text).split())


@pytest.fixture
def bob(db):
    return make_player("bob")


@pytest.fixture
def link(ada, deal):
    return link_of(with_skill(finish(ada, deal, 47), -1, [(2, True), (12, False)]))


def test_only_your_own_finished_game_has_a_link_and_it_has_one(ada, bob, deal):
    game = start_daily(ada, deal, ["d"])
    assert error_of(share(game)) == (409, "game_in_progress")
    client_of(ada).save({"id": game.id}, ["d"], finish=True)
    assert client_of(bob).post(f"games/{game.id}/challenge/").status_code == 404
    shared_text = browser_of(ada).get(f"/games/{game.id}/result/").context["share_text"]
    first, second = share(game), share(game)
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json() == {"url": shared_text.splitlines()[-1]}


def test_a_double_tap_on_share_makes_one_link(transactional_db, ada, deal):
    game = finish(ada, deal, 9)
    assert sorted(each.status_code for each in at_once([lambda: share(game)] * 2)) == [200, 201]


def test_a_sealed_deal_has_no_challenge(ada, deal):
    sealed = Deal.objects.get()
    sealed.pk, sealed.series = None, Series.objects.create(id="0" * 32, path="seasons/0/")
    sealed.save()
    sealed.series.players.add(ada)
    game = finish(ada, sealed, 9)
    assert error_of(share(game)) == (403, "forbidden")
    assert "/challenge/" not in browser_of(ada).get(f"/games/{game.id}/result/").text


def test_the_link_deals_the_table_and_tells_only_the_name_and_the_score(
    client, ada, bob, deal, link
):
    start_daily(bob, deal, ["d"])
    for visitor, seen in ((client, 4), (browser_of(bob), 8)):
        page = visitor.get(link.upper().replace("/CHALLENGE/", "/challenge/"))
        assert page.context["setup"]["opening"] == DECK[:4]
        assert page.text.count("ada cleared 47.") == 2
        assert re.search(r'og:title"\s+content="\s*ada cleared 47. Can you beat it\?', page.text)
        hidden = "|".join(map(str, read_deck(DECK)[seen:]))
        assert not re.search(rf'"({hidden})"|best move', page.text)
        assert str(ada.games.get().id) not in page.text
    assert news_for(ada) == []
    update_player(ada, is_hidden=True)
    assert "Cleared 47. Can you beat it?" in words(bob, link)


def test_a_finished_game_is_compared_and_its_sender_is_told_once(ada, bob, deal, link):
    with_skill(finish(bob, deal, 20), -9, [(2, True)])
    page = browser_of(bob).get(link)
    assert str(ada.games.get().id) not in page.text
    compared = words(bob, link)
    assert "ada wins by 27 You 20 ✓ 1 of 1 best move ada 47 ✓ ✕ 1 of 2 best moves" in compared
    result = f"/games/{ada.games.get().id}/result/"
    assert "bob answered: 20 to your 47" in words(ada, result)
    assert "You win by 27" in words(ada, Answer.objects.get().url)
    assert "answered" not in words(ada, result)
    assert "Answers bob 20" in words(ada, link)


def test_giving_up_shows_no_tables_until_the_deal_settles(ada, bob, deal, clock, link):
    gave_up = finish(bob, deal, 20)
    own_link = link_of(gave_up)
    browser_of(ada).get(own_link)
    addresses = (link, Answer.objects.get().url)
    make_deal(TOMORROW)
    for moment in (at(TODAY, "13:00"), at(TOMORROW, "00:29")):
        clock.move_to(moment)
        for address in addresses:
            page = browser_of(bob).get(address).text
            assert "You ended your game early" in page
            assert not re.search("<figure|parted in|same table", page)
    clock.move_to(at(TOMORROW, "00:30"))
    for address in addresses:
        assert f"in round {gave_up.moves.count('d')}" in words(bob, address)


def test_a_game_played_to_its_end_shows_the_tables_at_once(bob, deal, link):
    moves = ["d"] * 12
    while legal := position_after(moves).legal_moves():
        moves.append(str(legal[0]))
    assert start_daily(bob, deal, moves).status == "no_moves"
    assert "Your games parted" in words(bob, link)


def test_much_practice_hides_no_answer_to_a_daily_or_a_new_game(ada, bob, deal, link):
    practice = {"player": ada, "rules": "standard", "kind": "practice"}
    Game.objects.bulk_create(Game(number=number, **practice) for number in range(100, 250))
    numbered = link_of(start_numbered(ada, 7, "standard", finish=True))
    finish(bob, deal, 20)
    start_numbered(bob, 7, "standard", finish=True)
    for address in (link, numbered):
        browser_of(bob).get(address)
    assert [(each.theirs, each.mine) for each in news_for(ada)] == [(0, 0), (20, 47)]


def test_two_games_part_where_their_tables_differ_or_one_stops(ada, deal):
    def played(moves):
        return start_daily(ada, deal, moves, finish=True)

    won = played(WIN)
    assert parting_of(won, played(WIN)) is None
    stopped = played(dealing(5)[:-1])
    assert (parting_of(won, stopped).round, parting_of(won, stopped).stopped) == (4, "theirs")
    parting = parting_of(played(["d"] * 12), won)
    assert WIN[: parting.round + 1] != ["d"] * (parting.round + 1)
    assert sum(map(len, parting.mine)) > sum(map(len, parting.theirs))


def test_a_game_that_only_stopped_is_shown_as_one_table(ada, bob):
    link = link_of(start_numbered(ada, 7, "standard", ["d"] * 3, finish=True))
    start_numbered(bob, 7, "standard", ["d"] * 2, finish=True)
    assert "You played alike until you stopped in round 2" in words(bob, link)
    assert "You played alike until bob stopped in round 2" in words(ada, Answer.objects.get().url)
    assert browser_of(bob).get(link).text.count("<figure") == 1


def test_a_past_or_a_numbered_deal_is_played_as_practice(ada, bob, deal, clock, link):
    make_deal(TOMORROW)
    clock.move_to(at(TOMORROW, "09:00"))
    assert browser_of(bob).get(link).context["setup"]["kind"] == "practice"
    finish(bob, deal, 48)
    assert "You win by 1" in words(bob, link)
    assert "bob answered: 48 to your 47" in words(ada, "/")
    numbered = link_of(start_numbered(ada, 7, "strict", finish=True))
    start_numbered(bob, 7, "classic", finish=True)
    assert browser_of(bob).get(numbered).context["setup"]["startBody"] == {
        "number": 7,
        "rules": "strict",
    }
    start_numbered(bob, 7, "strict", finish=True)
    assert "A tie" in words(bob, numbered)


def test_a_running_score_follows_a_guest_and_either_player_ends_it(ada, bob, deal, link):
    for ago, (own, other) in enumerate([(30, 40), (30, 30), (30, 41)], start=1):
        finish_on(TODAY - timedelta(days=ago), ada, own)
        finish_on(TODAY - timedelta(days=ago), bob, other)
    finish_on(TODAY - timedelta(days=5), ada, 48)
    finish(guest := make_guest(), deal, 20)
    browser_of(guest).get(link)
    assert "A friend You won 1, lost 0, tied 0" in words(ada, "/friends/")
    sign_in_as(bob, guest)
    assert "bob You won 1, lost 2, tied 1" in words(ada, "/friends/")
    assert "ada You won 2, lost 1, tied 1" in words(bob, "/friends/")
    for _tap in range(2):
        assert browser_of(bob).post("/friends/", {"end": ada.pk}).status_code == 302
    assert "tied" not in words(bob, link) + words(bob, "/friends/") + words(ada, "/friends/")


def test_each_answer_is_announced_until_the_sender_has_seen_it(ada, deal, link):
    for name in ("bob", "cy", "di"):
        finish(friend := make_player(name), deal, 20)
        browser_of(friend).get(link)
    opened, *others = news_for(ada)
    browser_of(ada).get(opened.url)
    assert (len(others), set(news_for(ada))) == (2, set(others))
    browser_of(ada).get(link)
    assert news_for(ada) == []


@pytest.mark.parametrize("has_answered", [True, False])
def test_a_second_try_as_a_guest_does_not_become_a_players_answer(
    ada, bob, deal, link, has_answered
):
    finish(bob, deal, 20)
    if has_answered:
        browser_of(bob).get(link)
    finish(guest := make_guest(), deal, 48)
    browser_of(guest).get(link)
    sign_in_as(bob, guest)
    assert [(each.name, each.theirs) for each in news_for(ada)] == [("bob", 20)]


def told(sender):
    return {(each.name, each.theirs) for each in news_for(sender)}


def test_every_opened_link_is_answered_by_a_game_that_ends_elsewhere(ada, bob, deal, link):
    second = link_of(finish(cy := make_player("cy"), deal, 9))
    for address in (link, second):
        browser_of(bob).get(address)
    assert "0 answers" in words(ada, "/friends/")
    assert "bob" not in words(ada, "/friends/") + words(ada, link)
    finish(bob, deal, 20)
    assert told(ada) == told(cy) == {("bob", 20)}
    assert "1 answer" in words(ada, "/friends/")


def test_a_game_that_runs_into_the_deadline_answers_with_no_worker(ada, bob, deal, clock, link):
    browser_of(bob).get(link)
    game = start_daily(bob, deal, dealing(3))
    make_deal(TOMORROW)
    clock.move_to(at(TOMORROW, "00:29"))
    assert told(ada) == set()
    clock.move_to(at(TOMORROW, "00:30"))
    assert told(ada) == {("bob", game.cleared)}
    assert "You win by" in words(ada, Answer.objects.get().url)


def test_an_answer_waits_for_the_unfinished_game_of_the_account(ada, bob, deal, link):
    game = start_daily(bob, deal, WIN[:3])
    finish(guest := make_guest(), deal, 20)
    browser_of(guest).get(link)
    browser_of(ada).get(link)
    sign_in_as(bob, guest)
    assert told(ada) == set()
    client_of(bob).save({"id": game.id}, WIN)
    assert told(ada) == {("bob", 48)}


def test_a_visitors_links_go_to_the_first_player_of_that_browser(client, ada, bob, deal, link):
    second = link_of(finish(bob, deal, 9))
    for address in (link, second, link):
        client.get(address)
    assert (Player.objects.count(), Answer.objects.count(), Session.objects.count()) == (2, 0, 0)
    client.post("/api/v1/guests/")
    finish(Player.objects.get(username=None), deal, 20)
    assert told(ada) == told(bob) == {(None, 20)}
    client.force_login(make_player("cy"))
    client.get("/friends/")
    assert Answer.objects.count() == 2


def test_a_link_fetched_ahead_of_time_or_withdrawn_meanwhile_is_not_answered(ada, bob, deal, link):
    browser_of(bob).head(link)
    browser_of(bob).get(link, headers={"Sec-Purpose": "prefetch"})
    assert not Answer.objects.exists()
    finish(cy := make_player("cy"), deal, 9)
    for player in (bob, cy):
        browser_of(player).get(link)
    browser_of(ada).post("/friends/", {"withdraw": ada.games.get().id})
    finish(bob, deal, 20)
    assert [each.username for each in friends_of(ada)] == ["cy"]


def test_signing_in_takes_the_same_queries_however_much_the_guest_did(ada, deal):
    def queries(name, days):
        guest = make_guest()
        for ago in days:
            finish_on(TODAY - timedelta(days=ago), guest, 20)
            for sent in (
                finish_on(TODAY - timedelta(days=ago), ada, 30),
                start_numbered(ada, ago, "standard", finish=True),
            ):
                browser_of(guest).get(link_of(sent))
        player = make_player(name)
        with CaptureQueriesContext(connection) as captured:
            sign_in_as(player, guest)
        assert player.answers.count() == 2 * len(days)
        return len(captured)

    assert queries("bob", range(1, 4)) >= queries("cy", range(4, 14))


def test_one_page_lists_friends_league_mates_and_leagues(ada, bob, deal, link):
    league = create_league(ada, "Third floor")
    for player in (bob, cy := make_player("cy"), hidden := make_player("hid")):
        join(player, league.invite_code)
    update_player(hidden, is_hidden=True)
    finish(bob, deal, 48)
    finish(cy, deal, 20)
    browser_of(cy).get(link)
    for address in ("/friends/", "/leagues/"):
        page = words(ada, address)
        assert re.search(
            "Play together .*Third floor .*bob You won 0, lost 1, .*cy You won 1", page
        )
        assert [each["name"] for each in browser_of(ada).get(address).context["friends"]] == [
            "bob",
            "cy",
        ]
    browser_of(ada).post("/friends/", {"end": cy.pk})
    assert "cy League mate" in words(ada, "/friends/")


def test_a_dead_link_says_what_happened_and_sharing_again_gives_a_new_one(client, ada, bob, link):
    game = ada.games.get()
    assert "link may be cut short" in client.get(link[:-3] + "/").text
    assert browser_of(bob).post("/friends/", {"withdraw": game.id}).status_code == 404
    browser_of(ada).post("/friends/", {"withdraw": game.id})
    assert (client.get(link).status_code, "withdrawn" in client.get(link).text) == (404, True)
    renewed = link_of(game)
    assert (client.get(link).status_code, client.get(renewed).status_code) == (404, 200)
    set_voided(game, voided=True)
    assert client.get(renewed).status_code == 404


def test_a_private_site_lets_no_stranger_in_by_a_link(client, bob, link, settings):
    settings.ACESUP_ACCESS = "private"
    assert client.get(link).url.startswith("/account/sign-in/")
    assert browser_of(bob).get(link).status_code == 200


def test_export_audit_and_deletion_cover_challenges(ada, bob, deal, link, capsys):
    finish(bob, deal, 20)
    browser_of(bob).get(link)
    for player, field in ((ada, "code"), (bob, "answered")):
        exported = json.loads(browser_of(player).get("/account/export/").getvalue())
        assert [each[field] for each in exported["challenges"]] == [Challenge.objects.get().code]
    # The skill that the fixture gave is not the measured one, and is not what is audited here.
    ada.games.update(skill_version=0)
    call_command("audit")
    unfinished = start_numbered(bob, 7, "strict")
    Challenge.objects.create(code="unfinished", game=unfinished)
    with pytest.raises(CommandError):
        call_command("audit")
    assert f"challenge of game {unfinished.pk}" in capsys.readouterr().out
    call_command("audit", "--rebuild")
    assert (Challenge.objects.count(), Answer.objects.count()) == (1, 1)
    browser_of(cy := make_player("cy")).get(link)
    exported = json.loads(browser_of(cy).get("/account/export/").getvalue())
    assert [each["game"] for each in exported["challenges"]] == [None]
    delete_player(cy)
    assert Answer.objects.count() == 1
    delete_player(ada)
    assert not (Challenge.objects.exists() or Answer.objects.exists())


def test_an_answer_that_was_stored_with_its_game_is_kept(transactional_db, ada, bob, deal, link):
    executor, before = MigrationExecutor(connection), [("challenges", "0001_initial")]
    executor.migrate(before)
    old = executor.loader.project_state(before).apps.get_model("challenges", "Answer")
    for game in (finish(bob, deal, 20), finish(bob, deal, 48)):
        old.objects.create(challenge_id=Challenge.objects.get().code, game_id=game.id)
    call_command("migrate", "challenges", verbosity=0)
    assert [(each.name, each.theirs) for each in news_for(ada)] == [("bob", 20)]
