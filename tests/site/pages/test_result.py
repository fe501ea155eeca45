"""Where a result leads, and what it says of a day with bonus deals."""

import re

from games.services.games import start_daily, start_numbered
from games.services.logs import save_log
from games.services.records import set_voided
from leaderboards.challenges.selectors import code_for
from tests.support.factories import (
    PASSWORD,
    TODAY,
    TOMORROW,
    WIN,
    at,
    browser_of,
    dealing,
    finish,
    finish_day,
    make_bonus_deals,
    make_deal,
    make_guest,
    make_player,
    with_skill,
)


def result(game):
    return browser_of(game.player).get(f"/games/{game.id}/result/")


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def main_button(game):
    """The label and the address of a result's only main button."""
    pattern = r'class="button primary"([^>]*)>(.*?)</(?:a|button)>'
    [(attributes, label)] = re.findall(pattern, result(game).text, re.DOTALL)
    return words(label), "".join(re.findall(r'href="([^"]*)"', attributes))


def bonus(number):
    return f"/deals/{TODAY}/bonus/{number}/"


def test_each_win_leads_to_the_next_deal_and_the_last_to_sharing(ada, deal):
    buttons = [main_button(finish(ada, each, 48)) for each in (deal, *make_bonus_deals(TODAY))]
    assert buttons == [*((f"Play bonus deal {n}", bonus(n)) for n in range(1, 5)), ("Share", "")]


def test_a_loss_leads_to_its_review_and_only_a_lost_daily_deal_has_another_try(ada, deal):
    won, lost_bonus = finish_day(ada, TODAY, 48, 44)
    lost = finish(make_player("bob"), deal, 44)
    for game in (lost, lost_bonus):
        assert main_button(game) == ("What lost the win?", f"/games/{game.id}/review/")
    tries = ['id="again"' in result(game).text for game in (won, lost_bonus, lost)]
    assert tries == [False, False, True]


def test_a_lost_practice_game_leads_to_its_review_and_offers_another_deal(ada, deal):
    game = start_numbered(ada, 7, "standard", finish=True)
    assert main_button(game) == ("Review", f"/games/{game.id}/review/")
    assert "Next deal" in result(game).text


def test_every_result_of_a_day_has_its_score_its_place_and_its_shared_text(ada, deal):
    finish(make_player("bob"), deal, 48)
    games = finish_day(ada, TODAY, 48, 48, 44)
    for game, is_best in zip(games, (True, True, False), strict=True):
        with_skill(game, 0, [(2, True), (5, is_best)])
    for page in map(result, games):
        assert "Day’s score: 48 + 48 + 44 = 140 Rank 1st of 2 Streak 1" in words(page.text)
        assert "You 140 bob 48" in words(page.text)
        assert page.context["share_text"].splitlines() == [
            "Aces Up Daily #70",
            "48 + 48 + 44 = 140 🏆🏆 · 5 of 6 best moves",
            "🟩🟩",
            "🟩🟩",
            "🟩⬜",
            "🔥 1 day streak",
            f"http://testserver/challenge/{code_for(games[0])}/",
        ]


def test_an_unfinished_bonus_game_is_not_shared_and_is_led_back_to(ada, deal):
    won = finish(ada, deal, 48)
    start_daily(ada, make_bonus_deals(TODAY)[0], dealing(3))
    assert main_button(won) == ("Back to bonus deal 1", bonus(1))
    assert result(won).context["share_text"].splitlines()[1] == "48/48 🏆"


def test_a_won_retry_opens_nothing_and_keeps_the_first_trys_place(ada, deal):
    finish(make_player("bob"), deal, 30)
    finish(ada, deal, 9)
    retry = finish(ada, deal, 48)
    assert main_button(retry) == ("Share", "")
    assert "Rank 2nd of 2" in words(result(retry).text)


def test_the_chart_counts_those_who_went_on_as_winners(ada, deal):
    for number in range(8):
        finish(make_player(f"p{number}"), deal, 9)
    finish_day(make_player("bob"), TODAY, 48, 48, 48, 48, 9)
    page = result(finish_day(ada, TODAY, 48, 44)[-1])
    assert "9: 8. 48: 2." in page.text
    assert "2nd of 10" in words(page.text)


def test_a_win_after_midnight_counts_and_leads_to_the_new_day(ada, deal, clock):
    finish(ada, deal, 48)
    game = start_daily(ada, make_bonus_deals(TODAY)[0])
    make_deal(TOMORROW)
    clock.move_to(at(TOMORROW, "00:10"))
    game = save_log(game, WIN)
    assert main_button(game) == ("Play today’s deal", "/")
    assert "48 + 48 = 96" in words(result(game).text)


def test_a_voided_daily_game_takes_its_bonus_games_off_the_result(ada, deal):
    daily, first_bonus = finish_day(ada, TODAY, 48, 48)
    set_voided(daily, voided=True)
    for page in map(result, (daily, first_bonus)):
        assert not re.search(r"/bonus/|Day’s score|Rank|Streak", page.text)
    assert "the win that opened it does not count" in page.text
    set_voided(daily, voided=False)
    assert main_button(first_bonus) == ("Play bonus deal 2", bonus(2))


def test_the_front_page_leads_to_the_last_deal_that_was_begun(ada, deal):
    browser, deals = browser_of(ada), make_bonus_deals(TODAY)
    daily = finish(ada, deal, 48)
    assert browser.get("/").context["game"] == daily
    game = start_daily(ada, deals[0], dealing(0))
    assert browser.get("/").url == bonus(1)
    save_log(game, WIN)
    assert browser.get("/").url == bonus(1)
    finish(ada, deals[1], 9)
    assert browser.get("/").url == bonus(2)
    for address in (f"/deals/{TODAY}/", f"/?game={daily.id}"):
        assert browser.get(address).context["game"] == daily


def test_a_bonus_deal_that_is_taken_back_leads_to_the_reason(ada, deal):
    daily, _ = finish_day(ada, TODAY, 48, 9)
    set_voided(daily, voided=True)
    assert browser_of(ada).get(bonus(1), follow=True).context["game"] == daily
    assert browser_of(ada).get(bonus(2)).status_code == 403


def test_a_guest_whose_account_lost_the_day_is_told_on_signing_in(ada, deal):
    finish(ada, deal, 9)
    finish_day(guest := make_guest(), TODAY, 48, 48)
    form = {"username": "ada", "password": PASSWORD}
    page = browser_of(guest).post(f"/account/sign-in/?next={bonus(1)}", form, follow=True)
    assert page.context["game"].cleared == 9
    assert "kept as practice" in page.text
