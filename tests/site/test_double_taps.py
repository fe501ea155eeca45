"""Forms sent twice, past the browser's guard. Those of accounts are in accounts/test_repeats.py."""

import re
from copy import deepcopy
from html import unescape

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from common.players.models import Player
from tests.support.factories import make_player
from tests.support.forms import FORMS, prepare_form
from tests.support.processes import ROOT

OUTSIDE_ACCOUNTS = list(FORMS)[list(FORMS).index("submit a log") :]


@pytest.fixture
def open_form(ada, deal):
    def open_form(name):
        player, address, fields, action = prepare_form(name, ada, deal)
        browser = Client(enforce_csrf_checks=True)
        browser.force_login(player)
        page = browser.get(address, follow=True)
        hidden = re.findall(r'<input\s+type="hidden"\s+name="(\w+)"\s+value="(.*?)"', page.text)
        fields = {name: unescape(value) for name, value in hidden} | fields
        return browser, action or page.request["PATH_INFO"], fields

    return open_form


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def everything_stored():
    return [list(model._base_manager.order_by("pk").values()) for model in apps.get_models()]


@pytest.mark.parametrize("name", OUTSIDE_ACCOUNTS)
def test_a_second_tap_changes_nothing_and_leads_to_the_same_page(open_form, name):
    browser, action, fields = open_form(name)
    never_answered, before = twin_of(browser), everything_stored()
    first = browser.post(action, fields)
    after = everything_stored()
    assert (first.status_code, after != before) == (302, True)
    for second in (never_answered, browser):
        again = second.post(action, fields)
        assert (again.status_code, again.get("Location")) == (302, first.url)
        assert everything_stored() == after
    assert never_answered.get(first.url).status_code == 200


def test_every_form_carries_its_csrf_token():
    forms = [
        (template.name, form)
        for template in (ROOT / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S)
    ]
    assert len(forms) > 10
    # The language switch is also on error pages, which have no token, and its view needs none.
    without_token = [name for name, form in forms if "{% csrf_token %}" not in form]
    assert without_token == ["language_switch.html"]


def test_a_refused_form_can_be_sent_again(open_form):
    browser, action, fields = open_form("sign up")
    rival = make_player("cy")
    assert "is taken" in browser.post(action, fields).text
    rival.delete()
    assert browser.post(action, fields).status_code == 302
    assert Player.objects.named("cy").games.count() == 1


def test_files_are_told_apart_by_what_they_hold(open_form, ada):
    browser, action, fields = open_form("submit a log")
    for log in (b"d", b"d", b"d d"):
        browser.post(action, {**fields, "log": "", "file": SimpleUploadedFile("log.txt", log)})
    assert sorted(ada.games.values_list("moves", flat=True)) == ["d", "d d"]
