import pytest
from django.core.exceptions import ValidationError

from acesup_site.accounts.models import Player
from tests.support.factories import make_player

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
    ],
)
def test_lookalikes_cannot_both_exist(taken, twin):
    make_player(taken)
    with pytest.raises(ValidationError, match="is taken"):
        make_player(twin)


def test_real_names_in_any_script_are_welcome():
    names = "李雷|Мария|ليلى|שרה|प्रिया|Zoë|Zoe|O'Brien|Jean-Luc"
    names += "|สมชาย|민준|علی\u200cرضا|Νίκος|Nguyễn Thị"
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
