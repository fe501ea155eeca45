"""The review page, the marks on the replay page, and when mistakes may be practised."""

import json
import re
from decimal import Decimal
from random import Random

import pytest
from django.test import Client

from acesup_site.work.jobs import A_FEW_TIMES
from benchmarks.habits import CARELESS as CARELESS_PLAYER
from games.analysis.jobs import take_turn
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
from games.models import Game, Review, RoundChoice
from games.services.choices import count_choices
from games.services.deadlines import settle_due_days
from games.services.games import branch, start_daily
from games.services.logs import save_log
from games.solver._rounds import after, split_game
from games.solver.blind import autoplay
from leaderboards.wording import accuracy_text
from tests.support.factories import (
    TOMORROW,
    WIN,
    at,
    browser_of,
    client_of,
    dealing,
    make_player,
    position_after,
)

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
    take_turn()
    return Game.objects.get(pk=game.pk)


def settle(clock):
    clock.move_to(at(TOMORROW, "00:30"))
    settle_due_days()
    count_choices()


def review_page(player, game):
    return browser_of(player).get(f"/games/{game.id}/review/")


def parts_of_sum(page):
    """The figures of "Choices and luck" as they are printed, the score last."""
    figures = re.findall(r"<dd>\s*([^<\s]+)\s*</dd>", page.text)
    return [Decimal(figure.replace("−", "-")) for figure in figures]


def careless_game(deal):
    return tokens(CARELESS_PLAYER.play(deal.cards, RULE_SETS[deal.rules], Random(1))[1])


def test_the_review_and_the_replay_show_the_same_marks_and_accuracy(ada, deal):
    game = reviewed(ada, deal, careless_game(deal))
    assert 0 < game.best_moves < len(game.choices)
    review = review_page(ada, game)
    marks = [[lesson.round, lesson.is_best] for lesson in review.context["lessons"]]
    assert marks == game.choices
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
    assert page.context["opening_round"] == number
    assert f"Round {number} lost the win" in text_of(page)
    assert "Better Discarding" in text_of(page)
    assert (
        f"it cost {48 - game.cleared} cards: with good play, 48 became {game.cleared}."
        in text_of(page)
    )
    *parts, score = parts_of_sum(page)
    assert (parts, score) == ([48, game.cleared - 48], game.cleared)


def test_a_flawless_game_is_praised_and_told_of_no_luck(ada, deal):
    moves = autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD))
    page = review_page(ada, reviewed(ada, dealt(deal, WON_BY_GOOD_PLAY), tokens(moves)))
    assert "A flawless win" in text_of(page)
    opening = page.context["opening_round"]
    assert f"Round {opening}: a hard choice, well found" in text_of(page)
    assert parts_of_sum(page) == [48, 48]


@pytest.mark.parametrize("timed_out", [False, True])
def test_a_game_that_stopped_early_is_not_put_down_to_choices_or_luck(ada, deal, clock, timed_out):
    moves = before_round(autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD)), 3)
    game = start_daily(ada, dealt(deal, WON_BY_GOOD_PLAY), tokens(moves), finish=not timed_out)
    settle(clock)
    review_page(ada, game)
    take_turn()
    page = review_page(ada, game)
    assert parts_of_sum(page) == [48, game.cleared - 48, game.cleared]
    title = "Time ran out in round 3" if timed_out else "The game was ended in round 3"
    assert title in text_of(page)
    assert page.context["opening_round"] == 3


def test_a_review_stored_by_release_1_1_opens_and_adds_up(ada, deal, clock):
    game = reviewed(ada, deal, careless_game(deal))
    newer = {"is_choice", "avoided", "good_play_before", "good_play_after", "played_moves", "other"}
    released = json.loads(
        json.dumps(Review.objects.get().findings),
        object_hook=lambda found: {k: value for k, value in found.items() if k not in newer},
    )
    mistake = next(each["mistake"] for each in released["rounds"] if each["mistake"])
    mistake["reason"] = {"code": "more_gaps", "card": None, "count": 1, "unseen": 0}
    Review.objects.update(findings=released)
    settle(clock)
    page = review_page(ada, game)
    assert f"{game.best_moves} of {len(game.choices)} best moves" in text_of(page)
    assert "keeps a pile free" in text_of(page)
    # Its only figures for the real cards need every card known, which good play cannot match.
    assert not re.search("with good play|lost the win|slipped away", text_of(page))
    *parts, score = parts_of_sum(page)
    assert (parts[0], sum(parts)) == (44, score)
    assert browser_of(ada).get(f"/games/{game.id}/practise/").status_code == 200
    assert client_of().get(f"games/{game.id}/review/").json()["accuracy"] == game.accuracy


def test_the_result_and_the_review_agree_on_a_game_that_was_played_on(ada, deal, clock):
    log = tokens(autoplay(Position.opening(WON_BY_GOOD_PLAY, STANDARD)))
    whole = start_daily(ada, dealt(deal, WON_BY_GOOD_PLAY), log)
    settle(clock)
    save_log(game := branch(ada, whole, 12), log, finish=False)
    review_page(ada, game)
    take_turn()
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


def test_the_best_play_is_labelled_with_what_it_keeps(ada, deal, clock):
    game = reviewed(ada, deal, dealing(8))
    settle(clock)
    page = Client().get(f"/games/{game.id}/review/").text
    assert "48: show the best play" in page
    assert f"{game.cleared}: show the best play" not in page


def test_a_sound_choice_that_turned_out_badly_is_told_with_its_cost(ada, deal):
    game = reviewed(ada, deal, WIN)
    review = Review.objects.get()
    review.findings["rounds"][12] |= {"best_reachable": 41, "unlucky_cost": 7}
    review.save()
    page = browser_of(ada).get(f"/games/{game.id}/review/")
    assert "Round 12. A sound choice that turned out badly: on these cards it cost 7" in text_of(
        page
    )
    assert "Show the play that keeps" not in page.text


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
    assert text_of(Client().get(f"/games/{game.id}/review/")).count("3 of 3") == 2


def test_the_blind_half_shows_first_and_outlasts_a_failure(ada, deal, clock, monkeypatch):
    monkeypatch.setattr("games.solver.review.add_hindsight", None)
    game = reviewed(ada, deal, CARELESS)
    waiting = browser_of(ada).get(f"/games/{game.id}/review/?part").text
    assert "was worth about" in waiting
    assert "data-waiting" in waiting
    for _ in range(A_FEW_TIMES.attempts):
        clock.shift(A_FEW_TIMES.lease)
        take_turn()
    failed = browser_of(ada).get(f"/games/{game.id}/review/").text
    assert "was worth about" in failed
    assert "could not be worked out" in failed
    assert "data-waiting" not in failed


@pytest.mark.parametrize("is_measured", [False, True])
def test_a_review_stored_by_release_1_0_opens(ada, deal, clock, is_measured):
    game = reviewed(ada, deal, CARELESS)
    fields = """
        expected_at_start luck mistakes final_score best_at_start best_at_start_proven
        win_lost_in_round rounds round expected mistake best_reachable proven best_line
        moves worth exact action card
    """.split()  # noqa: SIM905
    whole = Review.objects.get().findings
    released = json.loads(
        json.dumps(whole), object_hook=lambda found: {k: found[k] for k in fields if k in found}
    )
    Review.objects.update(findings=released)
    if not is_measured:
        Game.objects.update(skill=None, choices=None)
    settle(clock)
    page = text_of(Client().get(f"/games/{game.id}/review/"))
    assert "was worth about" in page
    assert ("best moves" in page) == is_measured
    assert (f"{accuracy_text(game.skill)} accuracy" in page) == is_measured
    rounds = client_of().get(f"games/{game.id}/review/").json()["rounds"]
    assert [each["best_line_score"] for each in rounds] == [
        each["best_line_score"] for each in whole["rounds"]
    ]
    assert Client().get(f"/games/{game.id}/practise/").url.endswith("/review/")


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
