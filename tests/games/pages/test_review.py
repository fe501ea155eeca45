"""The review page, the replay page's skill, and who may practise mistakes when."""

import json
import re

import pytest
from django.test import Client

from games.analysis.jobs import take_turn
from games.engine import tokens
from games.models import Claim, Game, Review, RoundChoice
from games.services.choices import count_next_batch
from games.services.deadlines import settle_due_days
from games.services.games import start_daily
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
    count_next_batch()


def test_the_review_and_the_replay_show_one_figure_and_start_from_par(ada, deal):
    game = reviewed(ada, deal, CARELESS)
    skill, luck = f"−{-game.skill:.2f}", f"{0 - 44 - game.skill:+.2f}".replace("-", "−")
    review = text_of(browser_of(ada).get(f"/games/{game.id}/review/"))
    assert f"Par 44 Your choices (skill) {skill} Your luck {luck} Your score = 0" in review
    assert "Expected" not in review
    assert f"Skill {skill}" in text_of(browser_of(ada).get(f"/games/{game.id}/"))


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
    for _ in range(Claim.MOST_ATTEMPTS):
        clock.shift(Claim.LASTS)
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
        Game.objects.update(skill=None)
    settle(clock)
    page = text_of(Client().get(f"/games/{game.id}/review/"))
    assert "was worth about" in page
    assert (f"−{-game.skill:.2f}" in page) == is_measured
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
    exercises = browser.get(f"/games/{game.id}/practise/").context["setup"]["exercises"]
    assert exercises
    for each in exercises:
        end = position_after([*each["before"], *each["answer"]])
        assert list(map(tokens, end.piles)) == each["tables"]["better"]
