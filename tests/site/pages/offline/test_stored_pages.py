"""What the server gives a browser to store, and the headers that keep an old page in step."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.test import Client

from acesup_site.pages.about.models import SiteText
from acesup_site.pages.offline.versions import site_version
from common.players.selectors import opaque_id
from games.engine import deck_of_number, tokens
from games.models import LAST_NUMBER, Game
from games.services.games import start_numbered
from tests.games.solver.test_browser_code import ask_browser
from tests.support.factories import TODAY, TOMORROW, browser_of, finish, make_player

PAGES = "/stored-pages.json"


def timeless(response):
    return re.sub(r'\\"now\\": \\"[^"]*"', "", response.text)


def test_the_pages_are_the_same_for_everyone_on_every_day(deal, ada, clock, settings):
    settings.ALLOWED_HOSTS = ["testserver", "cards.example"]
    visitors = timeless(Client().get(PAGES, headers={"Host": "cards.example"}))
    finish(ada, deal, 20)
    start_numbered(ada, int(Client().get(PAGES).json()["blank"]), "standard", "d")
    SiteText.objects.create(announcement="Cake today", announced_until=TOMORROW)
    assert "Cake today" in Client().get("/how-to-play/").text
    clock.move_to(TOMORROW)
    cache.clear()
    assert timeless(browser_of(ada).get(PAGES)) == visitors
    assert str(TODAY) not in visitors


def test_a_school_gets_the_pages_with_no_refusal_and_no_more_work(
    client, db, settings, django_assert_num_queries
):
    settings.ACESUP_RATE_LIMITS = True
    first = client.get(PAGES).content
    with django_assert_num_queries(0):
        answers = [Client().get(PAGES, headers={"Accept-Encoding": "gzip"}) for _ in range(300)]
    assert {gzip.decompress(each.content) for each in answers} == {first}
    assert client.get(PAGES, {"language": "de"}).json()["language"] == "de"


def test_every_listed_file_exists_and_the_large_picture_is_left_out(client, db):
    files = client.get(PAGES).json()["files"]
    assert {"/static/games/js/table/play.js", "/static/games/courts.svg"} < set(files)
    assert all(finders.find(file.removeprefix("/static/")) for file in files)
    assert "/static/games/preview.png" not in files


def test_only_the_readers_catalogue_is_loaded_and_stored(client, deal, pseudo_language):
    assert "catalogue.js" not in client.get("/", headers={"Accept-Language": "en"}).text
    page = client.get("/", headers={"Accept-Language": pseudo_language}).text
    stored = client.get(PAGES, {"language": pseudo_language}).json()
    [address] = [file for file in stored["files"] if "catalogue.js" in file]
    assert page.count("catalogue.js") == page.count(address.replace("&", "&amp;")) == 1
    assert f'lang="{pseudo_language}"' in stored["noConnection"]
    catalogue = client.get(address, headers={"Accept-Language": "en"})
    assert "immutable" in catalogue["Cache-Control"]
    assert '"Hints need a connection.":' in catalogue.text


def test_a_catalogue_is_not_kept_under_another_versions_address(client, db):
    assert "no-store" in client.get("/catalogue.js?language=en&version=old")["Cache-Control"]


def test_moves_are_refused_unless_the_account_that_played_is_signed_in(ada):
    def start(client):
        headers = {"X-Player": opaque_id(ada)}
        return client.post("/api/v1/games/", {}, "application/json", headers=headers)

    assert start(Client()).status_code == start(browser_of(make_player("bob"))).status_code == 403
    assert start(browser_of(ada))["X-Version"] == site_version()
    assert Game.objects.get().player == ada


def test_files_whose_names_have_no_hash_are_not_stored(client, deal):
    assert 'data-worker=""' in client.get("/").text


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client, db):
    manifest = json.loads(client.get("/manifest.webmanifest").text)
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    for icon, size in zip(manifest["icons"], (192, 512), strict=True):
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert png[16:24] == size.to_bytes(4) * 2
        assert icon["sizes"] == f"{size}x{size}"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_browser_shuffles_as_the_engine_does():
    numbers = [*range(200), *(7**power for power in range(3, 18)), LAST_NUMBER]
    decks = ask_browser("deckOfNumber", [[number] for number in numbers])
    assert decks == [list(tokens(deck_of_number(number))) for number in numbers]


def test_the_manifest_is_asked_for_with_cookies(client, db):
    assert 'href="/manifest.webmanifest" crossorigin="use-credentials"' in " ".join(
        client.get("/logs/").text.split()
    )
