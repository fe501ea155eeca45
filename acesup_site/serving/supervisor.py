"""Starts the site's processes, restarts one that dies, and stops them all together."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Self

_MOST_DEATHS_A_MINUTE = 5
_SECONDS_TO_STOP = 6
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class SupervisorError(Exception):
    pass


class Supervisor:
    """Within its `with` block, Ctrl-C, SIGTERM and a closed terminal raise KeyboardInterrupt."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._commands: dict[str, list[str]] = {}
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._deaths: dict[str, list[float]] = defaultdict(list)
        self._lifeline, self._lifeline_end = os.pipe()
        self._metrics = tempfile.TemporaryDirectory(prefix="acesup-metrics-")

    def __enter__(self) -> Self:
        for number in _STOP_SIGNALS:
            # A signal that nohup has had ignored stays ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        return self

    def __exit__(self, *exception: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            _kill_group(child)
        self._metrics.cleanup()

    def start(self, role: str, command: list[str]) -> None:
        self._commands[role] = command
        self._children[role] = subprocess.Popen(
            [sys.executable, "-m", "acesup_site.serving.child", str(self._lifeline), *command],
            env={**os.environ, "PROMETHEUS_MULTIPROC_DIR": self._metrics.name},
            stdin=subprocess.DEVNULL,
            pass_fds=[self._lifeline],
            # Its own group: Ctrl-C reaches only us, and its own children can be ended with it.
            start_new_session=True,
        )

    def watch(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            for role, child in self._children.items():
                if child.poll() is not None:
                    self._restart(role, child)
            time.sleep(0.2)

    def _restart(self, role: str, child: subprocess.Popen[bytes]) -> None:
        _kill_group(child)
        now = time.monotonic()
        self._deaths[role] = [*(at for at in self._deaths[role] if now - at < 60), now]
        if len(self._deaths[role]) >= _MOST_DEATHS_A_MINUTE:
            raise SupervisorError(
                f"The {role} process died {_MOST_DEATHS_A_MINUTE} times in a minute, "
                "so the site has stopped. Its errors are above."
            )
        self._say(f"The {role} process ended with status {child.returncode}: restarting it.")
        self.start(role, self._commands[role])


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
