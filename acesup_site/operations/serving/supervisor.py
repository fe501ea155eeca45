"""Starts the site's processes, restarts one that dies, and stops them all together.

It lives as long as the site does, so to save memory it runs as a script that imports nothing of it.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

_CHILD = Path(__file__).with_name("child.py")
_MOST_DEATHS_A_MINUTE = 5
_SECONDS_PAUSED = 60
_SECONDS_TO_STOP = 6
SECONDS_TO_DRAIN = 30
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class SupervisorError(Exception):
    """The site cannot be kept running. The message is for the operator."""


class Supervisor:
    """Owns the child processes, and stops them all at the end of its `with` block.

    Inside the block, Ctrl-C, SIGTERM and a closed terminal all raise KeyboardInterrupt. Only
    SIGTERM waits long for the requests that are under way.
    """

    def __init__(self) -> None:
        self._commands: dict[str, list[str]] = {}
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._deaths: dict[str, list[float]] = defaultdict(list)
        # When each process that is left off for a while is to be started again.
        self._paused_until: dict[str, float] = {}
        self._lifeline, self._lifeline_end = os.pipe()
        self._seconds_for_web = 2

    def __enter__(self) -> Self:
        for number in _STOP_SIGNALS:
            # Under nohup, a closed terminal must still be ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._interrupt)
        return self

    def _interrupt(self, number: int, frame: object) -> None:
        # A second signal must not interrupt the stop that this one begins.
        _ignore_stop_signals()
        if number == signal.SIGTERM:
            self._seconds_for_web = SECONDS_TO_DRAIN
        raise KeyboardInterrupt

    def __exit__(self, *exception: object) -> None:
        _ignore_stop_signals()
        for child in self._children.values():
            child.terminate()
        began = time.monotonic()
        for role, child in self._children.items():
            seconds = self._seconds_for_web if role == "web" else _SECONDS_TO_STOP
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, began + seconds - time.monotonic()))
            _kill_group(child)

    def start(self, role: str, command: list[str]) -> None:
        self._commands[role] = command
        self._children[role] = subprocess.Popen(
            [sys.executable, "-P", str(_CHILD), str(self._lifeline), *command],
            stdin=subprocess.DEVNULL,
            pass_fds=[self._lifeline],
            # In its own group a child does not get Ctrl-C, and can be ended with its children.
            start_new_session=True,
        )

    def watch(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            for role, child in list(self._children.items()):
                if child.poll() is not None:
                    self._restart(role, child)
            for role, due in list(self._paused_until.items()):
                if time.monotonic() >= due:
                    del self._paused_until[role]
                    self.start(role, self._commands[role])
            time.sleep(0.2)

    def _restart(self, role: str, child: subprocess.Popen[bytes]) -> None:
        _kill_group(child)
        now = time.monotonic()
        self._deaths[role] = [*(at for at in self._deaths[role] if now - at < 60), now]
        died = f"The {role} process died {_MOST_DEATHS_A_MINUTE} times in a minute"
        if len(self._deaths[role]) < _MOST_DEATHS_A_MINUTE:
            _say(f"The {role} process ended with status {child.returncode}: restarting it.")
            self.start(role, self._commands[role])
        elif role != "web" and "web" in self._commands:
            _say(f"{died}. Play goes on, and it starts again in a minute. Its errors are above.")
            del self._children[role]
            self._paused_until[role] = now + _SECONDS_PAUSED
        else:
            raise SupervisorError(f"{died}, so the site has stopped. Its errors are above.")


def _say(line: str) -> None:
    # Output may go to a file on a full disk, which must not stop the site.
    with suppress(OSError):
        print(line, flush=True)


def _ignore_stop_signals() -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _answers(host: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=1)) as connection:
            connection.request("GET", "/healthz")
            connection.getresponse()
    except (OSError, HTTPException):
        return False
    return True


def supervise(commands: dict[str, list[str]], address: tuple[str, int] | None, ready: str) -> None:
    """Run a module for each role until told to stop. Print `ready` once `address` answers."""
    try:
        with suppress(KeyboardInterrupt), Supervisor() as supervisor:
            for role, command in commands.items():
                supervisor.start(role, command)
            if address:
                supervisor.watch(until=lambda: _answers(*address))
                _say(ready)
            supervisor.watch()
    except SupervisorError as error:
        sys.exit(str(error))
    _say("Stopped.")


if __name__ == "__main__":
    supervise(*json.loads(sys.argv[1]))
