"""Runs `tetris-server` as a child process, for "Host a game"."""

import os
import subprocess
import sys
import threading

from client.links.errors import LinkError
from client.plan import Host
from shared.commandline import PASSWORD_VARIABLE
from shared.protocol.address import DEFAULT_PORT, Address, parse_address

STOP_WITHIN_S = 2


class HostedServer:
    """The child watches its stdin, so it ends with us even if we are killed."""

    def __init__(self, plan: Host, seed: int | None) -> None:
        self.invitation: list[str] = []  # What a friend types.
        self._plan, self._seed = plan, seed
        self._child: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def start(self) -> Address:
        """Block until the server listens, and return where to join it. Raises LinkError."""
        try:
            return self._start_on(DEFAULT_PORT)
        except LinkError:
            return self._start_on(0)  # The usual port may be taken.

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._end_child()

    def _start_on(self, port: int) -> Address:
        plan = self._plan
        flags = [f"--port={port}", f"--rules={plan.rules}", f"--first-to={plan.first_to}"]
        flags += ["--lan"] * plan.lan + [f"--seed={self._seed}"] * (self._seed is not None)
        with self._lock:
            if self._closed:
                raise LinkError("Hosting was cancelled.")
            self._child = child = subprocess.Popen(
                # -P keeps a folder named `server` in the current directory from being run.
                [sys.executable, "-P", "-X", "utf8", "-m", "server", "--child", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                env={**os.environ, PASSWORD_VARIABLE: plan.password},
            )
        assert child.stdout
        commands, line = [], ""
        for line in child.stdout:
            if line.startswith("  tetris-client"):
                commands.append(line.strip())
            elif commands:
                self.invitation = commands
                threading.Thread(target=_discard_output, args=(child,), daemon=True).start()
                return Address("127.0.0.1", parse_address(commands[0].split()[1]).port)
        child.stdout.close()
        self._end_child()
        raise LinkError(f"The server did not start: {line.removeprefix('tetris-server: ').strip()}")

    def _end_child(self) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.close()
            try:
                self._child.wait(STOP_WITHIN_S)
            except subprocess.TimeoutExpired:
                self._child.kill()
                self._child.wait()


def _discard_output(child: subprocess.Popen[str]) -> None:
    assert child.stdout
    with child.stdout as log:
        for _ in log:
            pass
