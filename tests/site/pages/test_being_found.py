"""Titles, descriptions, canonical addresses, previews, robots.txt and the sitemap."""

from collections import defaultdict
from html.parser import HTMLParser
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext, override_script_prefix

from acesup_site.pages.about.models import SiteText
from games.days import DAY
from games.models import Deal
from leaderboards.challenges.services import share
from leaderboards.rooms.services import load_room
from leaderboards.services.leagues import create_league, join
from tests.support.factories import (
    TODAY,
    TOMORROW,
    YESTERDAY,
    browser_of,
    finish,
    finish_day,
    make_deal,
    make_player,
)
from tests.support.rooms import deal_now, finish_in, make_room
from tests.support.routes import addresses

SITE = "http://testserver"
LAST_MONTH = TODAY - 20 * DAY


class Page(HTMLParser):
    """A page as a crawler reads it: the `head`'s facts by name, and the `text` that is shown."""

    def __init__(self, response):
        super().__init__()
        self.head, self.text, self.hidden_by = {}, "", None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("meta", "link"):
            name = given.get("name") or given.get("property") or given.get("rel")
            self.head[name] = given.get("content") or given.get("href")
        elif not self.hidden_by and ("hidden" in given or tag in ("title", "script", "dialog")):
            self.hidden_by = tag

    def handle_endtag(self, tag):
        if tag == self.hidden_by:
            self.hidden_by = None

    def handle_data(self, data):
        if self.hidden_by == "title":
            self.head["title"] = data
        elif not self.hidden_by:
            self.text += data


def head(address, client=None):
    return Page((client or Client()).get(address)).head


def sitemap(client):
    return [
        each.text for each in ElementTree.XML(client.get("/sitemap.xml").text).iterfind(".//{*}loc")
    ]


def robots(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    return rules


@pytest.fixture
def days(deal, ada):
    finish_day(ada, LAST_MONTH, 30)
    finish_day(ada, YESTERDAY, 48, 20)
    make_deal(TOMORROW)
    SiteText.objects.create(about="A club’s site.")


def test_each_public_page_has_its_own_title_description_and_canonical_address(days, client):
    values = {"day": ["today", TODAY, YESTERDAY, LAST_MONTH], "n": [1], "number": [7, 8]}
    asked = addresses(**values, month=["2026-02", "2026-03"])
    pages = defaultdict(set)
    for address in sorted(each for each in asked if not each.startswith("/api/v1/")):
        response = client.get(address)
        if response.status_code == 200 and "html" in response["Content-Type"]:
            found = Page(response).head
            if "noindex" not in (found.get("robots"), response.get("X-Robots-Tag")):
                pages[found["canonical"]].add((found["title"], found["description"]))
    assert {*sitemap(client), f"{SITE}/leaderboard/", f"{SITE}/arena/"} <= set(pages)
    assert [address for address, wordings in pages.items() if len(wordings) > 1] == []
    titles, descriptions = zip(*(wording for [wording] in pages.values()), strict=True)
    assert [each for each in titles if titles.count(each) > 1] == []
    assert [each for each in descriptions if descriptions.count(each) > 1] == []
    assert [head(address)["canonical"] for address in pages] == list(pages)


@pytest.mark.parametrize(
    ("address", "canonical"),
    [
        ("/?utm_source=chat&again", "/"),
        ("/deals/today/", "/"),
        (f"/deals/{TODAY}/", "/"),
        (f"/deals/{YESTERDAY}/?again", f"/deals/{YESTERDAY}/"),
        ("/days/today/", f"/days/{TODAY}/"),
        ("/archive/2026-03/", "/archive/"),
        ("/practice/standard/007/", "/practice/standard/7/"),
        ("/learn/?next=/archive/", "/learn/"),
        ("/leagues/", "/friends/"),
        (f"/leaderboard/{TODAY}/?utm_source=chat", "/leaderboard/"),
        ("/leaderboard/2026-w11/?x&board=SKILL", "/leaderboard/2026-W11/?board=skill"),
    ],
)
def test_the_canonical_address_drops_queries_and_resolves_aliases(deal, address, canonical):
    make_deal(YESTERDAY)
    found = head(address)
    assert found["canonical"] == found["og:url"] == SITE + canonical


def test_an_error_and_a_players_own_page_are_not_to_be_found(deal, ada):
    for address in ("/nowhere/", f"/deals/{TOMORROW}/", "/rooms/AAAAAA/", "/account/"):
        found = head(address, browser_of(ada))
        assert (found["robots"], found.get("canonical")) == ("noindex", None), address


@pytest.mark.parametrize("is_proven", [True, False])
def test_the_front_page_names_the_game_and_promises_only_what_is_proven(deal, client, is_proven):
    Deal.objects.update(needs_no_luck=is_proven)
    page = Page(client.get("/"))
    for words in (page.head["title"], page.head["description"], page.text):
        assert "Aces Up solitaire" in words
        assert "Idiot’s Delight" in words
        assert ("needs no luck" in words) == is_proven


def test_the_sitemap_has_only_open_days_and_pages_that_crawlers_may_read(days, client):
    listed, rules = sitemap(client), robots(client)
    assert rules.site_maps() == [f"{SITE}/sitemap.xml"]
    assert [each for each in listed if "2026" in each] == [
        f"{SITE}/deals/{day}/" for day in (YESTERDAY, LAST_MONTH)
    ]
    assert all(rules.can_fetch("*", each) for each in listed)
    assert not any(rules.can_fetch("*", each) for each in ("/players/ada/", "/leagues/1/"))


def test_addresses_follow_a_proxy_and_a_sub_path(days, settings):
    settings.FORCE_SCRIPT_NAME, settings.ALLOWED_HOSTS = "/aces", ["example.org"]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    client = Client(headers={"Host": "example.org", "X-Forwarded-Proto": "https"})
    root = "https://example.org/aces"
    with override_script_prefix("/aces/"):
        assert robots(client).site_maps() == [f"{root}/sitemap.xml"]
        assert robots(client).can_fetch("*", "/aces/leagues/join/abc/")
        assert not robots(client).can_fetch("*", "/aces/players/ada/")
        assert f"{root}/" in sitemap(client)
        for address in sitemap(client):
            assert head(address.removeprefix(root), client)["canonical"] == address


def test_a_private_site_has_no_sitemap_and_no_page_to_be_found(deal, ada, client, settings):
    settings.ACESUP_ACCESS = "private"
    for each in (client, browser_of(ada)):
        assert each.get("/sitemap.xml").status_code == 404
        found = Page(each.get("/", follow=True)).head
        assert (found["robots"], found.get("canonical")) == ("noindex", None)


def test_a_links_preview_says_what_it_is_and_stores_nothing(deal, client):
    host, friend = make_player("Zelda"), make_player("Yusuf")
    league, code = create_league(host, 'The "A" <team>'), make_room(host, friend)
    join(friend, league.invite_code)
    deal_now(code, host)
    finish_in(code, host, 30)
    finish_in(code, friend, 20)
    # The players' own pages poll, which ends the deal.
    load_room(code, host)
    invitation, room = f"/leagues/join/{league.invite_code}/", f"/rooms/{code}/"
    for address, canonical, title, description in (
        (invitation, invitation, 'Join the league “The "A" <team>”', "invitation to a league"),
        (room.lower(), room, "Join the room", "invitation to a room"),
        (f"{room}screen/", None, "Play together", "Aces Up solitaire"),
    ):
        with CaptureQueriesContext(connection) as queries:
            found = head(address)
        assert {each["sql"].split()[0] for each in queries} == {"SELECT"}
        assert title in found["og:title"]
        assert description in found["og:description"]
        assert found.get("og:url") == (canonical and SITE + canonical)
        preview = " ".join(found[name] for name in ("og:title", "og:description"))
        assert not [name for name in ("Zelda", "Yusuf") if name in preview]
        assert found["robots"] == "noindex"
        assert robots(client).can_fetch("*", address)


def test_a_challenges_preview_leads_to_the_challenge(deal, ada):
    link = share(finish(ada, deal, 30))[0].url
    found = head(link)
    assert (found["og:url"], found["robots"]) == (SITE + link, "noindex")


def test_the_tools_for_developers_are_behind_one_link(deal, client):
    tools = ['href="/logs/"', 'href="/arena/"', 'href="/api/docs/"']
    practice = client.get("/practice/").text
    assert 'href="/developers/"' in practice
    assert not [each for each in tools if each in practice]
    assert all(each in client.get("/developers/").text for each in tools)
