from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from acesup_site.accounts.services import update_player
from common.players.models import Player
from tests.support.factories import PASSWORD, client_of, make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("ada", "ADA"),
        ("ada", "\u0430d\u0430"),
        ("Ian", "lan"),
        ("Bill", "bIII"),
        ("Hope", "\u041dope"),
        ("bob", "b0b"),
        ("bob", "b\u200bo\u200db\u3164"),
        ("tom", "torn"),
        ("José", "Jose\u0301"),
        ("Straße", "STRASSE"),
        ("ada", "ａｄａ"),
        ("Ann Lee", " ann\u00a0 lee "),
        ("Мария", "мария"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
        ("O'Neil", "O’Neil"),
        ("Anne\u2011Marie", "Anne-Marie"),
    ],
)
def test_lookalikes_cannot_both_exist(taken, twin):
    make_player(taken)
    with pytest.raises(ValidationError, match="is taken"):
        make_player(twin)


def test_real_names_in_any_script_are_welcome():
    names = "李雷|Мария|ليلى|שרה|प्रिया|Zoë|Zoe|O'Brien|Jean-Luc"
    names += "|สมชาย|민준|علی\u200cرضا|Νίκος|Nguyễn Thị|ジャン=ポール|ジャン゠リュック"
    for name in names.split("|"):
        assert make_player(name).username == name == Player.objects.named(name).username


@pytest.mark.parametrize(
    "name", ["\u200b", "..", "a/b", "<b>", "=1+1", "a" * 31, "a" + "\u0301" * 9, "a\x00", "\ud800"]
)
def test_unfit_names_are_refused(name):
    with pytest.raises(ValidationError) as refusal:
        make_player(name)
    assert list(refusal.value.message_dict) == ["username"]
    assert Player.objects.named(name) is None


def test_a_name_is_found_in_any_case_but_not_by_a_lookalike():
    ian = make_player("Ian")
    assert (Player.objects.named(" IAN "), Player.objects.named("lan")) == (ian, None)


NAG_MUNDARI = "\U0001e4d0\U0001e4d1\U0001e4d2"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("İpek", "ipek"),
        ("ipek", "İPEK"),
        ("Işık", "IŞIK"),
        ("IŞIK", "ışık"),
        ("O'Neil", "O’Neil"),
        ("Anne\u2011Marie", "Anne-Marie"),
        ("O’Neil", "o'neil"),
        (NAG_MUNDARI, NAG_MUNDARI),
    ],
)
def test_a_name_signs_in_however_it_is_typed(client, name, typed):
    make_player(name)
    credentials = {"username": typed, "password": PASSWORD}
    assert client_of().post("tokens/", **credentials).status_code == 201
    assert client.post("/account/sign-in/", credentials).status_code == 302
    assert client.get(f"/players/{typed}/").status_code == 200


def test_stored_names_that_now_collide_both_go_on_working():
    # With the keys that release 1.0 gave them.
    dotted, plain = Player.objects.bulk_create(
        Player(username=name, name_key=key, shape_key=key)
        for name, key in [("İpek", "l\u0307pek"), ("ipek", "lpek")]
    )
    import_module("common.players.migrations.0003_name_keys").update_name_keys(apps, None)
    found = [Player.objects.named(name) for name in ("İpek", "İPEK", "ipek", "IPEK")]
    assert found == [dotted, dotted, plain, plain]
    for player in (dotted, plain):
        update_player(player, email="ipek@example.org")
    assert Player.objects.filter(email="ipek@example.org").count() == 2
    update_player(plain, username="Deniz")
    assert Player.objects.named("ipek") == dotted
    with pytest.raises(ValidationError, match="is taken"):
        make_player("ipek")
