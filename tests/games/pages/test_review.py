"""The review page, the marks on the replay page, and when mistakes may be practised."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.habits import CARELESS as CARELESS_PLAYER
from common.jobs.jobs import A_FEW_TIMES
from games.engine import (
    DEAL,
    RULE_SETS,
    STANDARD,
    Position,
    before_round,
    deck_of_number,
    read_log,
    replay,
    tokens,
    write,
)
from games.marks import Mark
from games.models import Game, RoundChoice, Series
from games.puzzles.selectors import due_mistakes
from games.services.choices import count_choices
from games.services.deadlines import settle_due_days
from games.services.games import branch, start_daily, start_numbered
from games.services.logs import save_log
from games.sharing import shared_text
from games.solver._players import reference_player
from games.solver._rounds import after, split_game
from games.solver.blind import autoplay
from games.wording import accuracy_text
from leaderboards.selectors.profiles import flawless_games
from tests.support.close_calls import LOST_WITHOUT_A_MISTAKE
from tests.support.factories import (
    TOMORROW,
    WIN,
    at,
    browser_of,
    client_of,
    dealing,
    finish,
    make_guest,
    make_player,
    position_after,
)
from tests.support.jobs import analyse

CARELESS = ["d", "d", "d"]
WON_BY_GOOD_PLAY = deck_of_number(38)


def dealt(deal, deck):
    deal.deck = write(deck)
    deal.save()
    return type(deal).objects.get(pk=deal.pk)


def text_of(response):
    main = response.text.split("<main")[-1].split("</main>")[0]
    return " ".join(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi>", "", main)).split())


def reviewed(player, deal, moves):
    game = start_daily(player, deal, moves, finish=True)
    browser_of(player).get(f"/games/{game.id}/review/")
    analyse()
    return Game.objects.get(pk=game.pk)


def settle(clock):
    clock.move_to(at(TOMORROW, "00:30"))
    settle_due_days()
    count_choices()


def review_page(player, game):
    return browser_of(player).get(f"/games/{game.id}/review/")


def open_lesson(page):
    """The words of the lesson that the page opens on."""
    [html] = re.findall(r'(?s)data-lesson-of="\d+"\s*>(.*?)</section>', page.text)
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def careless_game(deal):
    return tokens(CARELESS_PLAYER.play(deal.cards, RULE_SETS[deal.rules], Random(1))[1])


def test_the_review_and_the_replay_show_the_same_marks_and_accuracy(ada, deal):
    game = reviewed(ada, deal, careless_game(deal))
    assert 0 < game.best_moves < len(game.choices)
    review = review_page(ada, game)
    assert {lesson.round: lesson.mark for lesson in review.context["lessons"]} == game.marks
    for page in (review, browser_of(ada).get(f"/games/{game.id}/")):
        assert f"{game.best_moves} of {len(game.choices)} best moves" in text_of(page)
        assert f"{accuracy_text(game.skill)} accuracy" in text_of(page)
        assert "skill" not in text_of(page).lower()


def test_the_review_opens_on_the_mistake_that_lost_the_win(ada, deal):
    moves = autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD))
    rounds = split_game(WON_BY_GOOD_PLAY, moves, STANDARD)
    number = max(range(8, 12), key=lambda n: rounds[n].end.cleared - rounds[n].start.cleared)
    moves = (*before_round(moves, number), DEAL)
    moves += autoplay(replay(WON_BY_GOOD_PLAY, moves, STANDARD).position)
    game = reviewed(ada, dealt(deal, WON_BY_GOOD_PLAY), tokens(moves))
    page = review_page(ada, game)
    assert open_lesson(page).startswith(f"Round {number} lost the win")
    assert "Draw at once Better Discard" in open_lesson(page)
    assert "cannot see the stock clears 48." in text_of(page)
    assert game.close_call is None


def test_a_lesson_quotes_one_cost_and_the_panel_quotes_the_same(ada, deal):
    page = review_page(ada, reviewed(ada, deal, careless_game(deal)))
    lessons, panel = text_of(page).split("Round by round")
    mistakes = [each for each in page.context["lessons"] if each.mark == Mark.MISSED]
    costs = re.findall(r"(\d+) Mistake ([\d.]+)", panel)
    assert [(int(number), float(cost)) for number, cost in costs] == [
        (each.round, float(re.search(r"([\d.]+) more card", each.advice)[1])) for each in mistakes
    ]
    assert mistakes
    assert not re.search(r"(?i)\bcost|\bpar\b", lessons)


@pytest.mark.parametrize(
    ("deck", "moves"), LOST_WITHOUT_A_MISTAKE, ids=["first", "second", "third"]
)
def test_a_game_lost_without_a_mistake_shows_a_close_call_everywhere(ada, deal, deck, moves):
    # With some keys the samples call the losing play a mistake, so the site's key is fixed.
    Series.objects.update(secret="key")
    game = reviewed(ada, dealt(deal, deck), tokens(moves))
    assert all(is_best for _, is_best in game.choices)
    assert list(game.marks.values()).count(Mark.CLOSE_CALL) == 1
    assert (game.is_flawless, flawless_games(ada)) == (False, 0)
    assert client_of(ada).get(f"games/{game.id}/").json()["close_call"] == game.close_call

    summary = f"{len(game.marks) - 1} of {len(game.marks)} best moves · 1 close call"
    assert summary in shared_text(game, "")
    assert shared_text(game, "").count("🟩") == len(game.marks) - 1
    for path in (*(f"/games/{game.id}/{end}" for end in ("", "result/", "review/")), "/games/"):
        page = browser_of(ada).get(path)
        assert summary in text_of(page), path
        assert 'class="close-call"' in page.text
        assert "flawless" not in text_of(page).lower()

    page = review_page(ada, game)
    assert open_lesson(page).startswith(f"Round {game.close_call}: a close call lost the win")
    [lesson] = [each for each in page.context["lessons"] if each.mark == Mark.CLOSE_CALL]
    for play, wins in ((lesson.other, True), (lesson.played, False)):
        end = after(lesson.start, read_log(play)).play(DEAL)
        assert (reference_player(STANDARD).play_game(end)[0] == 48) == wins


def test_a_game_stored_before_close_calls_gets_one_and_a_new_review(ada, deal):
    deck, moves = LOST_WITHOUT_A_MISTAKE[0]
    game = reviewed(ada, dealt(deal, deck), tokens(moves))
    Game.objects.update(close_call=None, skill_version=0)
    call_command("audit")
    analyse()
    stored = Game.objects.get()
    assert (stored.close_call, stored.skill) == (11, game.skill)
    assert "data-waiting" in review_page(ada, game).text
    analyse()
    assert "a close call lost the win" in open_lesson(review_page(ada, game))


def test_a_shuffle_that_good_play_loses_too_has_no_close_call(ada):
    moves = autoplay(Position.opening(deck_of_number(2), STANDARD))
    game = client_of(ada).post("games/", number=2, moves=tokens(moves)).json()
    analyse()
    game = Game.objects.get(pk=game["id"])
    assert (game.status, game.close_call, game.is_flawless) == ("no_moves", None, True)


def test_a_flawless_game_is_praised_for_its_hardest_choice(ada, deal):
    moves = autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD))
    page = review_page(ada, reviewed(ada, dealt(deal, WON_BY_GOOD_PLAY), tokens(moves)))
    assert "A flawless win" in text_of(page)
    opening = page.context["opening_round"]
    assert f"Round {opening}: a hard choice, well found" in text_of(page)
    assert "Tempting" in open_lesson(page)


@pytest.mark.parametrize("timed_out", [False, True])
def test_a_game_that_stopped_early_is_not_put_down_to_choices_or_luck(ada, deal, clock, timed_out):
    moves = before_round(autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD)), 3)
    game = start_daily(ada, dealt(deal, WON_BY_GOOD_PLAY), tokens(moves), finish=not timed_out)
    settle(clock)
    review_page(ada, game)
    analyse()
    page = review_page(ada, game)
    title = "Time ran out in round 3" if timed_out else "The game was ended in round 3"
    assert title in text_of(page)
    assert page.context["opening_round"] == 3


def test_the_result_and_the_review_agree_on_a_game_that_was_played_on(ada, deal, clock):
    log = tokens(autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD)))
    whole = start_daily(ada, dealt(deal, WON_BY_GOOD_PLAY), log)
    settle(clock)
    save_log(game := branch(ada, whole, 12), log, finish=False)
    review_page(ada, game)
    analyse()
    review = text_of(review_page(ada, game))
    result = text_of(browser_of(ada).get(f"/games/{game.id}/result/"))
    assert ("flawless win" in review, "flawless win" in result) == (False, False)
    assert ("played on from round 12" in result, "the par" in result) == (True, False)


def test_a_rivals_review_names_them_and_never_says_you(ada, deal, clock):
    game = reviewed(ada, deal, CARELESS)
    settle(clock)
    review = text_of(Client().get(f"/games/{game.id}/review/"))
    assert "Review of ada’s game" in review
    assert not re.search(r"\byour?\b", review, re.IGNORECASE)


@pytest.mark.parametrize("counted_by", ["this release", "release 1.0"])
def test_giving_up_is_not_the_choice_of_those_who_dealt(ada, deal, clock, counted_by):
    game = reviewed(ada, deal, dealing(3)[:-1])
    for name in ("bob", "cy"):
        start_daily(make_player(name), deal, WIN)
    settle(clock)
    if counted_by == "release 1.0":
        stop = RoundChoice.objects.get(players=1)
        RoundChoice.objects.filter(before=stop.before).update(players=3)
        stop.delete()
    rounds = client_of().get(f"games/{game.id}/review/").json()["rounds"]
    assert [each["crowd"]["same"] for each in rounds] == [3, 3, 1]
    assert re.search(r"2 Mistake [\d.]+ 1 of 3", text_of(review_page(ada, game)))


def test_a_review_that_fails_is_awaited_and_then_given_up(ada, deal, clock, monkeypatch):
    monkeypatch.setattr("games.solver.review.add_hindsight", None)
    game = reviewed(ada, deal, CARELESS)
    assert "data-waiting" in browser_of(ada).get(f"/games/{game.id}/review/?part").text
    for _ in range(A_FEW_TIMES.attempts):
        clock.shift(A_FEW_TIMES.lease)
        analyse()
    failed = review_page(ada, game).text
    assert "could not be worked out" in failed
    assert "data-waiting" not in failed


def test_practice_waits_until_no_game_on_the_deal_can_count(ada, deal, clock):
    game, browser = reviewed(ada, deal, CARELESS), browser_of(ada)
    for moment in (at(deal.date, "12:01"), at(TOMORROW, "00:29")):
        clock.move_to(moment)
        assert browser.get(f"/games/{game.id}/practise/").status_code == 403
        assert "/practise/" not in browser.get(f"/games/{game.id}/review/").text
    settle(clock)
    assert "/practise/" in browser.get(f"/games/{game.id}/review/").text
    puzzles = browser.get(f"/games/{game.id}/practise/").context["setup"]["first"]
    assert puzzles
    for each in puzzles:
        start = position_after(CARELESS[: len(each["piles"][0]) - 1])
        assert each["piles"] == list(map(tokens, start.piles))
        assert each["unseen"] == tokens(sorted(start.stock))
        end = after(start, read_log(each["answer"]))
        assert list(map(tokens, end.piles)) == each["tables"]["better"]


def test_the_links_to_a_past_deal_open_a_new_game_and_no_old_result(ada, deal, clock):
    game, browser = reviewed(ada, deal, CARELESS), browser_of(ada)
    settle(clock)
    for path in (deal.solution_url, f"/games/{game.id}/", f"/games/{game.id}/review/"):
        [link] = re.findall(r'href="([^"]*)">\s*Play this deal', browser.get(path).text)
        assert browser.get(link).context["game"] is None


def test_play_this_deal_does_not_open_in_the_middle_of_a_rivals_game(ada, deal, clock):
    rival, browser = make_guest(), browser_of(ada)
    daily, numbered = (
        finish(rival, deal, 30),
        start_numbered(rival, 7, "standard", "d d d", finish=True),
    )
    settle(clock)
    for game in (daily, numbered):
        branch(ada, game, 2)
    assert browser.get("/practice/standard/7/?again").context["game"] is None
    assert browser.get("/practice/standard/7/").context["game"].first_round == 2
    for path in (f"/games/{daily.id}/", deal.solution_url, reverse("day", args=[deal.date])):
        page = browser.get(path).text
        assert re.search(rf'href="{deal.url}">\s*Continue your unfinished game', page)
        assert "?again" not in page


def test_practising_from_a_review_starts_the_search_for_due_mistakes(ada, deal, clock):
    game = reviewed(ada, deal, CARELESS)
    settle(clock)
    browser_of(ada).get(f"/games/{game.id}/practise/")
    clock.shift(timedelta(days=1))
    analyse()
    assert {each.game for each in due_mistakes(ada, None)} == {game}


def test_no_page_of_a_game_uses_the_projects_own_words(ada, deal, clock):
    game, browser = reviewed(ada, deal, careless_game(deal)), browser_of(ada)
    paths = [
        deal.solution_url,
        *(f"/games/{game.id}/{end}" for end in ("", "review/", "practise/")),
    ]
    texts = [text_of(browser.get(path)) for path in paths]
    assert "can be practised in 13 hours" in texts[-2]
    settle(clock)
    texts += [text_of(browser.get(path)) for path in paths]
    assert not re.findall(r"(?i)\b(settle|logs?\b|first try|hindsight)", " ".join(texts))
