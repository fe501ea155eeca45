"""What the supervisor does about a process that keeps dying."""

import signal

import pytest

from acesup_site.operations.serving import supervisor


@pytest.fixture
def running(tmp_path, monkeypatch):
    """A supervisor, whose children can run the modules `stays` and `dies`."""
    (tmp_path / "stays.py").write_text("import time; time.sleep(300)")
    (tmp_path / "dies.py").write_text("open('deaths', 'a').write('x'); raise SystemExit(1)")
    (tmp_path / "deaths").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(supervisor, "_SECONDS_PAUSED", 0.5)
    with supervisor.Supervisor() as running:
        yield running


def test_a_worker_is_paused_and_tried_again_while_the_web_goes_on(running, tmp_path, capsys):
    running.start("web", ["stays"])
    running.start("daily", ["dies"])
    running.watch(until=lambda: len((tmp_path / "deaths").read_text()) > 5)
    printed = capsys.readouterr().out
    assert ("Play goes on" in printed, "The web process" in printed) == (True, False)


def test_the_site_stops_if_it_is_the_web(running):
    running.start("web", ["dies"])
    with pytest.raises(supervisor.SupervisorError, match="the site has stopped"):
        running.watch()
