from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import CLASSIC, STANDARD, Position, read_log, replay, write
from games.management.commands import autoplay, solve
from games.solver import best, blind
from tests.games.solver.support import decks

DECKS = decks(3)
LINES = [write(deck) for deck in DECKS]


@pytest.fixture
def run(tmp_path):
    def run(command, text, *options):
        (tmp_path / "decks.txt").write_bytes(text.encode())
        call_command(command.Command(), *options, str(tmp_path / "decks.txt"), stdout=run.output)
        return [line.split() for line in run.output.getvalue().splitlines()]

    run.output = StringIO()
    return run


def test_solve_prints_a_score_a_verdict_and_moves_for_each_deck(run):
    lines = run(solve, "\n".join(LINES), "--rules", "classic")
    for deck, (score, verdict, *moves) in zip(DECKS, lines, strict=True):
        assert int(score) == best.solve(Position.opening(deck, CLASSIC)).score
        assert int(score) == replay(deck, read_log(moves), CLASSIC).position.cleared
        assert verdict == "proven"


def test_solve_says_open_when_time_runs_out(run):
    lines = run(solve, "\n".join(map(write, decks(20))), "--seconds", "1e-12")
    assert {line[1] for line in lines} == {"open", "proven"}


def test_autoplay_prints_a_score_and_moves_for_each_deck(run):
    for deck, (score, *moves) in zip(DECKS, run(autoplay, "\n".join(LINES)), strict=True):
        assert read_log(moves) == blind.autoplay(Position.opening(deck, STANDARD))
        assert int(score) == replay(deck, read_log(moves), STANDARD).position.cleared


def test_a_file_as_windows_and_spreadsheets_save_it(run):
    text = f"\ufeff# decks\r\n\r\n{LINES[0].replace(' ', ';')}\r\n;;;\r\n{LINES[0].lower()} # again"
    first, second = run(autoplay, text)
    assert first == second


@pytest.mark.parametrize("command", [solve, autoplay])
def test_a_bad_line_is_named_before_any_output(run, command):
    with pytest.raises(CommandError, match="Line 3: A deck has 52 cards; this one has 51"):
        run(command, f"{LINES[0]}\n\n{LINES[1][3:]}\n")
    assert run.output.getvalue() == ""


def test_a_file_without_decks_is_refused(run):
    with pytest.raises(CommandError, match="no deck"):
        run(solve, "# nothing yet\n")


@pytest.mark.parametrize("seconds", ["0", "-1", "nan"])
def test_a_budget_must_be_positive(run, seconds):
    with pytest.raises(CommandError, match="--seconds must be more than 0"):
        run(solve, LINES[0], f"--seconds={seconds}")
