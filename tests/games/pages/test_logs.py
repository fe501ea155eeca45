"""Downloading a game, and reading it back."""

import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games.models import Game
from games.services.games import start_daily, start_numbered
from games.views.table import rules_setup
from tests.support.factories import DECK, WIN, browser_of, client_of, dealing, make_player


def through_a_spreadsheet(text, delimiter, **options):
    rows = [line.split() for line in text.splitlines()]
    width = max(map(len, rows))
    saved = StringIO()
    writer = csv.writer(saved, delimiter=delimiter, **options)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return saved.getvalue()


SAVED_AS = {
    "downloaded": str.encode,
    "Notepad, UTF-8 with BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Notepad, ANSI": lambda text: f"# café\n{text}".encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "CSV": lambda text: through_a_spreadsheet(text, ",").encode(),
    "CSV, quoted": lambda text: through_a_spreadsheet(text, ";", quoting=csv.QUOTE_ALL).encode(),
    "Unicode text": lambda text: through_a_spreadsheet(text, "\t").encode("utf-16"),
}


def download(game):
    return browser_of(game.player).get(f"/games/{game.id}/log.txt").content.decode()


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_a_download_reads_back_everywhere(ada, deal, client, tmp_path, capsys, saved_as):
    data = SAVED_AS[saved_as](download(start_daily(ada, deal, WIN)))

    page = client.post("/logs/", {"file": SimpleUploadedFile("game.txt", data)})
    assert page.context["setup"] == {**rules_setup("standard"), "dealt": DECK, "moves": WIN}

    assert client_of().send("POST", "check/", data, "text/plain").json()["status"] == "won"
    bob = client_of(make_player("bob"))
    assert bob.send("POST", "deals/today/games/", data, "text/plain").json()["moves"] == WIN

    (tmp_path / "game.txt").write_bytes(data)
    call_command("replay", str(tmp_path / "game.txt"))
    assert capsys.readouterr().out.startswith("won: 48")


def test_a_practice_download_keeps_its_number_and_rules(ada, api):
    text = download(start_numbered(ada, 7, "classic"))
    game = api.send("POST", "games/", text, "text/plain").json()
    assert (game["number"], game["rules"]) == (7, "classic")


def test_an_unfinished_first_try_downloads_without_the_deck_and_reads_back(ada, deal):
    text = download(start_daily(ada, deal, dealing(2)))
    assert "deck" not in text
    assert browser_of(ada).post("/logs/", {"log": text}).context["setup"]["dealt"] == DECK[:12]


@pytest.mark.parametrize("log", ["d d d", "d d d m11"])
def test_checking_is_no_free_look_at_the_stock(ada, deal, log):
    start_daily(ada, deal, dealing(2))
    assert "have not seen yet" in browser_of(ada).post("/logs/", {"log": log}).text


def submit(player, log, **fields):
    """Submits, and agrees to the warning if there is one. Gives the warning and the last answer."""
    browser = browser_of(player)
    fields |= {"log": log if isinstance(log, str) else " ".join(log), "submit": "1"}
    answer = browser.post("/logs/", fields)
    if answer.status_code != 200 or "agreement" not in answer.context:
        return None, answer
    return answer.text, browser.post("/logs/", {**fields, "agreed": answer.context["agreement"]})


def test_submitting_starts_a_game_and_then_continues_it(ada, deal):
    for log, warning in ((dealing(2), "game that counts"), (WIN, "plays on in your unfinished")):
        warned, answer = submit(ada, log)
        assert warning in warned
        assert answer.url == f"/?game={Game.objects.get().id}"
    assert list(Game.objects.values_list("kind", "cleared")) == [("first", 48)]
    assert submit(ada, WIN)[0] is None


def test_the_warning_comes_before_anything_is_stored(ada, deal):
    browser_of(ada).post("/logs/", {"log": "d", "submit": "1", "agreed": "something else"})
    assert not Game.objects.exists()


def test_a_log_that_went_another_way_ends_the_unfinished_game_once_agreed(ada, deal):
    start_daily(ada, deal, ["d", "d"])
    assert "This ends it with 0 cleared" in submit(ada, WIN)[0]
    games = Game.objects.order_by("started_at").values_list("kind", "status")
    assert list(games) == [("first", "ended"), ("retry", "won")]


def test_a_stray_deal_says_what_was_kept_and_links_to_it(ada, deal):
    page = submit(ada, [*dealing(2), "d", "m11"])[1].text
    game = Game.objects.get()
    assert game.moves.split() == [*dealing(2), "d"]
    assert f"<code>{game.moves}</code>" in page
    assert f'href="/?game={game.id}"' in page


@pytest.mark.parametrize(
    ("log", "fields", "cause"),
    [
        (["d", *WIN], {}, "these moves have 13"),
        ("m11 d", {}, "Move 1"),
        ("d m11", {"number": "7"}, "Move 2"),
        ("# only a note", {}, "no moves"),
        ("# Aces Up Daily # date: 2026-03-11 # rules: standard x4 d", {}, "line breaks"),
        ("d", {"rules": "strict"}, "under Standard rules, not Strict"),
        ("# number: 8\nd", {"number": "7"}, "are for deal"),
        (f"# date: 2026-03-11\n# deck: {' '.join(DECK[::-1])}\nd", {}, "another site"),
        ("# deck: AS KS 10h\nd", {}, "this one has 3"),
        ("d", {"date": "11/03/2026"}, "YYYY-MM-DD"),
        ("# date: 11/03/2026\nd", {}, "YYYY-MM-DD"),
        ("d", {"date": "2026-03-12"}, "no deal for"),
        ("d", {"date": "2026-03-11", "number": "7"}, "not both"),
        ("d", {"number": "#425"}, "names a daily deal"),
        ("# number: #425\nd", {}, "names a daily deal"),
        ("d", {"number": "9" * 17}, "at most 15 digits"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(ada, deal, log, fields, cause):
    assert cause in submit(ada, log, **fields)[1].text
    assert not Game.objects.exists()


def test_checking_a_file_on_another_deal_blames_the_deal(client, deal):
    for field, value in (("number", "7"), ("date", "2026-03-11")):
        fields = {"log": f"# deck: {' '.join(DECK[::-1])}\nm11", field: value}
        assert list(client.post("/logs/", fields).context["form"].errors) == [field]


def test_a_submitted_numbered_game_is_the_one_that_opens(ada):
    start_numbered(ada, 7, "standard", ["d"])
    answer = submit(ada, "# status: ended\nd d", number="7")[1]
    assert browser_of(ada).get(answer.url).context["setup"]["game"]["moves"] == ["d", "d"]


def test_a_game_ended_early_reads_back_as_ended(ada, deal, client, tmp_path, capsys):
    text = download(start_daily(ada, deal, dealing(2), finish=True))
    assert "Ended early" in client.post("/logs/", {"log": text}).text
    bob, cy = make_player("bob"), make_player("cy")
    submit(bob, text)
    client_of(cy).send("POST", "deals/today/games/", text, "text/plain")
    assert list(Game.objects.values_list("status", flat=True)) == ["ended"] * 3
    (tmp_path / "game.txt").write_text(text)
    call_command("replay", str(tmp_path / "game.txt"))
    assert capsys.readouterr().out.startswith("ended")


def test_curly_quotes_separate_like_straight_ones(client, deal):
    page = client.post("/logs/", {"log": "[“d”, ‘d’]", "number": "7"})
    assert page.context["setup"]["moves"] == ["d", "d"]


def test_a_bad_file_names_the_move_and_is_not_lost(client, deal):
    upload = SimpleUploadedFile("game.txt", b"d <b>\n")
    page = client.post("/logs/", {"file": upload, "number": "7"}).text
    assert "Move 2: &#x27;&lt;b&gt;&#x27; is not a move" in page
    assert "d &lt;b&gt;\n</textarea>" in page


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"date": "2026-03-11"}, "The daily deal of 11 March 2026"),
        ({"number": "0"}, "Practice deal 0"),
        ({"number": " 74.954 "}, "Practice deal 74954"),
        ({"number": "\uff17\uff14"}, "Practice deal 74"),
        ({"log": "# number: 74,954\nd"}, "Practice deal 74954"),
        ({"log": f"# deck: {' '.join(DECK)}\nd"}, "A deck of your own"),
    ],
)
def test_a_deal_is_chosen_by_its_date_or_number_or_by_the_file(ada, deal, fields, name):
    start_daily(ada, deal, WIN)
    assert name in browser_of(ada).post("/logs/", {"log": "d", **fields}).text


def test_a_downloaded_daily_game_is_named_by_its_day(ada, deal):
    text, browser = download(start_daily(ada, deal, WIN)), browser_of(ada)
    assert "The daily deal of 11 March 2026" in browser.post("/logs/", {"log": text}).text
    foreign = f"# date: 2026-03-11\n# deck: {' '.join(DECK[::-1])}\nd"
    assert "Another site’s deal of 11 March 2026" in browser.post("/logs/", {"log": foreign}).text


@pytest.mark.parametrize(
    ("log", "ending"),
    [(" ".join(WIN), "Won"), ("d", "Unfinished"), ("# status: ended\nd", "Ended early")],
)
def test_a_checked_log_names_its_rules_and_its_ending(ada, deal, log, ending):
    start_daily(ada, deal, WIN)
    page = " ".join(browser_of(ada).post("/logs/", {"log": log}).text.split())
    assert f"11 March 2026 · Standard rules · {ending} </p>" in page


def test_a_small_picture_is_named_as_one_and_leaves_what_was_typed(client, deal):
    upload = SimpleUploadedFile("game.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    page = client.post("/logs/", {"file": upload, "log": "x3 d x1"}).text
    assert ("not a picture" in page, "x3 d x1" in page, "IHDR" in page) == (True, True, False)
