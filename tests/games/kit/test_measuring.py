import re
import subprocess
import sys
from random import Random

import pytest

from benchmarks.habits import SENSIBLE
from games.engine import DEAL, RULE_SETS, STANDARD, Position, deck_of_number
from games.kit import blind, sensible
from games.kit.__main__ import main
from games.kit._playing import load_bot, play_game, version_of
from games.kit._table import table_of
from games.solver.blind import autoplay
from tests.support.processes import ROOT


class InOrder(Random):
    def shuffle(self, items):
        pass


def bot_file(folder, body):
    path = folder / "mybot.py"
    path.write_text(f"from games.kit import *\n\ndef bot(table):\n    {body}\n")
    return str(path)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_built_in_players_are_those_of_the_solver_and_the_benchmarks(rules):
    for deck in map(deck_of_number, range(30)):
        assert play_game(blind, deck, rules, "") == autoplay(Position.opening(deck, rules))
        assert play_game(sensible, deck, rules, "") == SENSIBLE.play(deck, rules, InOrder())[1]


def test_a_table_holds_nothing_of_the_order_of_the_stock():
    position = Position.opening(deck_of_number(1), STANDARD)
    one, other = table_of(position), table_of(position._replace(stock=position.stock[::-1]))
    assert (list(one.unseen), repr(one)) == (list(other.unseen), repr(other))
    with pytest.raises(ValueError, match="past a deal"):
        one.play(DEAL)


def test_every_core_gives_the_figures_of_one_and_needs_no_django(capsys):
    arguments = ["measure", "careless", "sensible", "--deals=100"]
    main([*arguments, "--jobs=1"])
    code = "import sys; sys.modules['django'] = None\n"
    code += f"from games.kit.__main__ import main; main({arguments})"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT)
    assert printed == capsys.readouterr().out
    assert re.search(r"sensible is ahead by [12]\.\d+ ± .* is real", printed)


def test_a_difference_that_is_only_luck_is_not_called_real(tmp_path, capsys):
    twin = bot_file(tmp_path, "__import__('random').random(); return careless(table)")
    main(["measure", "careless", twin, "--deals=100", "--jobs=1"])
    assert "could be chance" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", "line 4, in bot"),
        ("raise SystemExit", "raised an error"),
        ("pass", "returned None, which is not a move"),
        ("return Move.discard(4)", "piles count from 0"),
        ("return Move.to_gap(0, 1)", "played m12: "),
        ("return DEAL", "must go before a draw"),
        ("return table.legal_moves()[0]", "75 moves in one round"),
    ],
)
def test_a_fault_names_its_deal_and_position_and_can_be_seen_again(tmp_path, body, told):
    with pytest.raises(SystemExit) as fault:
        main(["measure", bot_file(tmp_path, body), "--rules=classic", "--first=7", "--jobs=2"])
    message = fault.value.code
    assert told in message
    assert re.match(r"Deal \d+, round \d+: .*pile 4: .*unseen: ", message, re.DOTALL)
    with pytest.raises(SystemExit) as again:
        main(message.partition("again: acesup-bot ")[2].split())
    assert again.value.code == message


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"x = 1", "no function `bot`"),
        (b"def bot(:", "SyntaxError"),
        ("x".encode("utf-16"), "null bytes"),
    ],
)
def test_a_file_that_is_no_bot_says_why(tmp_path, content, told):
    (tmp_path / "mybot.py").write_bytes(content)
    with pytest.raises(SystemExit, match=told):
        main(["measure", str(tmp_path / "mybot.py")])


def test_a_changed_bot_gets_a_new_label(tmp_path):
    labels = [version_of(bot_file(tmp_path, body)) for body in ("pass", "pass", "return DEAL")]
    assert labels[0] == labels[1] != labels[2]


def test_a_change_in_a_module_beside_the_bot_gives_a_new_label(tmp_path):
    (bot := tmp_path / "mybot.py").write_text("from my_strategy import bot")
    (strategy := tmp_path / "my_strategy.py").write_text("from games.kit import sensible as bot")
    load_bot(str(bot))
    before = version_of(str(bot))
    strategy.write_text("from games.kit import careless as bot")
    assert version_of(str(bot)) != before


def test_a_bot_may_have_a_module_named_like_the_sites_common_package(tmp_path):
    (bot := tmp_path / "mybot.py").write_text("from common import bot")
    (tmp_path / "common.py").write_text("from games.kit import sensible as bot")
    command = [sys.executable, "-m", "games.kit", "measure", bot, "--deals=2", "--jobs=2"]
    done = subprocess.run(command, text=True, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_fault_with_work_still_waiting_prints_no_traceback():
    # It is a race with the pool's own thread, so it is given many chances.
    code = """
from contextlib import suppress
from games.kit._cores import on_cores
for _ in range(20):
    with suppress(ValueError), on_cores(2) as each:
        list(each(int, ["1"] * 50 + ["x"] + ["1"] * 5000))
"""
    done = subprocess.run([sys.executable, "-c", code], text=True, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_pile_may_be_any_kind_of_number(tmp_path):
    body = "move = sensible(table); return move._replace(source=float(move.source))"
    deck = deck_of_number(1)
    played = play_game(load_bot(bot_file(tmp_path, body)), deck, STANDARD, "")
    assert played == play_game(sensible, deck, STANDARD, "")


def test_a_missing_file_is_called_missing(tmp_path):
    with pytest.raises(SystemExit, match="There is no file"):
        main(["measure", str(tmp_path / "mybto.py")])


def run_kit(*arguments):
    command = [sys.executable, "-m", "games.kit", *arguments]
    return subprocess.run(command, text=True, cwd=ROOT, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    ("call", "told"), [("_exit(0)", "with exit status 0"), ("kill(os.getpid(), 9)", "(Killed)")]
)
def test_a_bot_that_ends_its_own_process_is_reported(tmp_path, call, told):
    done = run_kit("measure", bot_file(tmp_path, f"import os; os.{call}"), "--jobs=1")
    assert done.returncode == 1
    assert done.stderr.startswith("The bot's process died")
    assert told in done.stderr


def test_an_ordinary_fault_is_not_called_a_death(tmp_path):
    done = run_kit("measure", bot_file(tmp_path, "pass"))
    assert (done.returncode, "returned None" in done.stderr) == (1, True)
    assert "died" not in done.stderr
