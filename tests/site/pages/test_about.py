"""The privacy page, robots.txt and what the operator writes."""

import re

import pytest
from django.apps import apps
from django.template.loader import get_template

from acesup_site.accounts.services import update_player
from acesup_site.pages.about.models import SiteText
from common.players.models import Player
from tests.support.factories import PASSWORD, TODAY, TOMORROW, at, browser_of, finish, make_deal

# These say nothing of any one player. Every other table needs a statement on the privacy page.
ABOUT_NOBODY = {
    *("about.SiteText", "dashboard.DayCount", "operations.Heartbeat", "work.Claim"),
    *("auth.Group", "auth.Group_permissions", "auth.Permission", "contenttypes.ContentType"),
    *("games.Series", "games.Deal", "games.DealOrder", "games.RoundChoice"),
    *("moderation.ListedWord", "games.Hint", "games.PositionNote", "common.SiteKey"),
    *("leaderboards.League", "leaderboards.Tally", "seasons.Season", "seasons.Webhook"),
    *("rooms.Room", "rooms.SpareDeal"),
    "awards.Contest",
}


def test_everything_that_is_stored_about_a_player_is_listed(db):
    models = apps.get_models(include_auto_created=True)
    stored = {model._meta.label for model in models if model is not Player}
    stored |= {f"accounts.Player.{field.name}" for field in Player._meta.concrete_fields}
    page = get_template("site/pages/about/stored.html").template.source
    covered = " ".join(re.findall(r"{# Covers: (.*) #}", page)).split()
    assert set(covered) == stored - ABOUT_NOBODY
    for label in ABOUT_NOBODY:
        fields = apps.get_model(label)._meta.concrete_fields if "_" not in label else ()
        assert not any(field.related_model is Player for field in fields), label


def test_the_privacy_page_follows_the_settings(db, client, settings):
    optional = [
        "email address",
        "mail server",
        "login.example.org",
        "invitation",
        "network address",
    ]
    plain = client.get("/privacy/").text
    assert "anyone can see it" in plain
    assert not [each for each in optional if each in plain]
    settings.ACESUP_SENDS_MAIL = settings.ACESUP_RATE_LIMITS = True
    settings.OIDC_ISSUER, settings.ACESUP_ACCESS = "https://login.example.org", "private"
    full = client.get("/privacy/").text
    assert "anyone can see it" not in full
    assert [each for each in optional if each in full] == optional


def test_an_address_from_when_the_site_sent_mail_is_listed_and_can_be_removed(ada, client):
    update_player(ada, email="ada@example.org")
    assert "email address" in client.get("/privacy/").text
    assert "/account/email/" in browser_of(ada).get("/account/").text
    browser_of(ada).post("/account/email/", {"email": "", "password": PASSWORD})
    assert "email address" not in client.get("/privacy/").text
    assert "sends no mail" in browser_of(ada).get("/account/email/").text


def test_crawlers_are_kept_off_players_pages_and_off_a_private_site(ada, client, settings):
    assert "Disallow: /players/\n" in client.get("/robots.txt").text
    assert "Disallow: /\n" not in client.get("/robots.txt").text
    assert client.get("/players/ada/")["X-Robots-Tag"] == "noindex"
    settings.ACESUP_ACCESS = "private"
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"


@pytest.fixture
def write(db):
    operator = browser_of(Player.objects.create_superuser("operator"))
    address = operator.get("/admin/about/sitetext/").url
    return lambda **texts: operator.post(address, texts)


def test_the_operator_writes_markdown_and_their_html_stays_text(client, write):
    assert client.get("/about/").status_code == 404
    text = "**Bold** <script>x</script> [a](javascript:x) {{ brand }} ![b](https://example.org/b)"
    write(about_title="<i>Imprint", about=text, privacy=text, contact="help@example.org")
    for address in ("/about/", "/privacy/"):
        page = client.get(address).text
        assert (
            "<strong>Bold</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:x) {{ brand }}"
            in page
        )
        assert 'href="mailto:help@example.org"' in page
        assert "&lt;i&gt;Imprint" in page
        assert 'src="https://example.org' not in page


def test_an_announcement_needs_an_end_and_shows_only_on_its_days(client, write, deal, clock):
    assert "Give the last day" in write(announcement="Down *soon*").text
    assert not SiteText.objects.get().announcement
    write(announcement="Down *soon*", announced_from=TOMORROW, announced_until=TOMORROW)
    make_deal(TOMORROW)
    for day, is_shown in ((TODAY, False), (TOMORROW, True)):
        clock.move_to(at(day, "23:59"))
        for address in ("/", "/archive/"):
            assert ("Down <em>soon</em>" in client.get(address).text) == is_shown
    clock.shift(120)
    assert "soon" not in client.get("/archive/").text


def test_the_announcement_is_once_on_every_layout(ada, deal):
    SiteText.objects.create(announcement="Cake", announced_until=TODAY)
    browser, game = browser_of(ada), finish(ada, deal, 9)
    for address in ("/", "/archive/", "/learn/", "/puzzles/", f"/games/{game.pk}/"):
        assert browser.get(address).text.count('id="announcement"') == 1, address
