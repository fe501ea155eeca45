"""Which new names are refused, and where."""

import pytest
from django.core.management import call_command

from acesup_site.staff.moderation.models import Report
from common.players.models import Player
from common.players.name_rules import is_doubtful, problem_with
from tests.support.factories import PASSWORD, TODAY, browser_of, client_of

pytestmark = pytest.mark.django_db

REFUSED = {
    "this site or its staff": (
        "admin|Moderator|ADMIN 2|\u0430dmin|adrnin|4dm1n|Ádmin|a.d.m.i.n|ad min|siteadmin|AdminBob"
        "|ad\u200dmin|ａｄｍｉｎ|Bob the Admin|mod|Staff|support_01|Aces Up Daily|acesupdaily"
        "|Aces-Up-DaiIy|The Aces Up Daily Team|Aces Up Support|Aces Up Team|管理人"
    ),
    "web or email address": (
        "buy-pills.example.com|www.pills|PILLS.COM|pills.c\u043em|pills。com|t.me/pills"
        "|pills dot com|https://x|pills.example/a|ada@example.org|10.1.2.3|pills.com2"
    ),
    "does not allow": (
        "fuck|FUCK you|BigFuck|fuck123|f.u.c.k|b1tch|fu\u0441k|b!g_t1ts|Arschloch|Scheiße"
        "|hijoputa|rövhål|まんこ|fu\u200bck"
    ),
}
ALLOWED = (
    "Scunthorpe|Cockburn|Penistone|Hancock|Dickens|Essex|Dick|Pippa|Yang Fan|Ana L|Anaí|Pom|Cono"
    "|Badminton|Modesty|Staff room|Stafford|Depeche Mode|Aces Up Daily fan|Aces|Team 7|Daily Dave"
    "|john.doe|anna.li|j.r.r.|St. Louis|Ann.Combs|ada@home|1234|007|Årets slut|李雷|Мария|Semen"
    "|Room 717|Floor 455|p157|kim8008|J.de Vries|Aces Up|Aces Team"
)
DOUBTFUL = (
    "Guro Vik|Mei Poon|Moona Aho|Tom Hooker|Lucia Negro|Min Kuk|ディック・スミス|Jan De Cock|Marica"
    "|maria.de.luca|kim.se-jin|J.Ly|mati.link|go pills.ru now|pills.ai|sh1t|blow job|Jan Puta"
)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    names = REFUSED[cause].split("|")
    assert [name for name in names if cause not in (problem_with(name) or "")] == []


def test_ordinary_names_pass():
    assert [name for name in ALLOWED.split("|") if problem_with(name)] == []


def test_a_name_that_may_be_somebodys_own_is_only_doubtful():
    assert [
        each for each in DOUBTFUL.split("|") if problem_with(each) or not is_doubtful(each)
    ] == []
    assert not any(map(is_doubtful, ["Scunthorpe", "john.doe", "St. Louis", "j.r.r."]))


def test_a_doubtful_name_is_given_and_waits_in_the_queue(client, operator):
    def queue_after(name):
        assert client.post("/account/", {"username": name}).status_code == 302
        return operator.get("/admin/reports/").text

    client.post("/account/sign-up/", {"username": "Guro Vik"})
    assert "Guro Vik" in operator.get("/admin/reports/").text
    assert "No open reports" in queue_after("Vik")
    assert "A doubtful name" in queue_after("J.Ly")
    operator.post("/admin/reports/", {"kind": "dismiss", "report": Report.objects.get().pk})
    queue_after("Vik")
    assert "No open reports" in queue_after("J.Ly")


def test_the_sites_name_is_whatever_its_operator_calls_it(settings):
    settings.ACESUP_SITE_NAME = "Acme (Cards)"
    names = ["acme cards", "Acme Support", "Acme Sales", "Aces Up Daily"]
    assert [bool(problem_with(name)) for name in names] == [True, True, False, False]


def test_the_operator_blocks_and_allows_words(operator):
    add = "/admin/moderation/listedword/add/"
    operator.post(add, {"word": " Cheap  PILLS "})
    operator.post(add, {"word": "Bastard", "is_allowed": "on"})
    assert "“cheap pills”" in problem_with("CheapPills4u")
    assert (problem_with("Cheap Pillsbury"), problem_with("Lucky Bastard")) == (None, None)
    assert not is_doubtful("Lucky Bastard")
    assert "already exists" in operator.post(add, {"word": "cheap-pills"}).text
    assert "Give a word" in operator.post(add, {"word": "***"}).text
    assert "CC BY 4.0" in operator.get("/admin/moderation/listedword/").text


def test_signing_up_and_renaming_are_checked(ada, client):
    assert "or its staff" in client.post("/account/sign-up/", {"username": "admin"}).text
    assert "or its staff" in client_of().post("players/", username="mod", password=PASSWORD).text
    assert "address" in browser_of(ada).post("/account/", {"username": "ada.com"}).text
    assert [str(each) for each in Player.objects.all()] == ["ada"]


def test_a_stored_name_goes_on_working(client):
    Player.objects.create_user("Moderator", PASSWORD)
    client.post("/account/sign-in/", {"username": "moderator", "password": PASSWORD})
    assert client.post("/account/", {"username": "Moderator"}).status_code == 302
    assert client.post("/account/bot/", {"password": PASSWORD}).status_code == 302
    assert client.get("/players/Moderator/").status_code == 200


def test_an_operator_can_be_called_admin():
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    browser_of(Player.objects.get(username="admin")).post("/account/", {"username": "Moderator"})
    assert Player.objects.get().username == "Moderator"


def test_leagues_and_seasons_are_checked(ada, deal):
    api = client_of(ada)
    assert "web or email address" in api.post("leagues/", name="pills.com").text
    league = api.post("leagues/", name="Scunthorpe United").json()["id"]
    days = {"first_day": str(TODAY), "last_day": str(TODAY)}
    assert "its staff" in api.post(f"leagues/{league}/seasons/", name="Official", **days).text
    assert api.post(f"leagues/{league}/seasons/", name="Spring", **days).status_code == 201
