"""Downloading a game, and reading it back."""

import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games.models import Game
from games.services.starting import start_daily, start_numbered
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


def test_submitting_starts_a_game_and_then_continues_it(ada, deal):
    browser = browser_of(ada)
    for log in (dealing(2), WIN):
        assert browser.post("/logs/", {"log": " ".join(log), "submit": "1"}).url == "/"
    assert list(Game.objects.values_list("kind", "cleared")) == [("first", 48)]


def test_a_bad_file_names_the_move_and_is_not_lost(client, deal):
    upload = SimpleUploadedFile("game.txt", b"d <b>\n")
    page = client.post("/logs/", {"file": upload, "played_on": "7"}).text
    assert "Move 2: &#x27;&lt;b&gt;&#x27; is not a move" in page
    assert "d &lt;b&gt;\n</textarea>" in page
