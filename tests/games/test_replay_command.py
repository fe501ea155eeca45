import pytest
from django.core.management import CommandError, call_command

from tests.support.factories import DECK, WIN


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *arguments):
        (tmp_path / "log").write_text(text)
        call_command("replay", *arguments, str(tmp_path / "log"))
        return capsys.readouterr().out

    return run


def test_it_prints_the_verdict(run):
    printed = run(" ".join(WIN), "--deck", " ".join(DECK))
    assert printed.splitlines()[:2] == ["won: 48 cleared, 0 in the stock", "pile 1: AC AS"]


def test_a_refused_log_exits_with_1(run, capsys):
    with pytest.raises(SystemExit, match="1"):
        run("d m11", "--deck", " ".join(DECK))
    assert capsys.readouterr().out.startswith("illegal_move at move 2: ")


def test_it_needs_a_deck_and_a_file(run):
    with pytest.raises(CommandError, match="--deck"):
        run("d")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("replay", "no such file")
