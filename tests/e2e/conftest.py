"""Desks and a server, cleared away after each test."""

import re
import subprocess
from contextlib import ExitStack
from itertools import count

import pytest

from tests.e2e.desk import Desk, command, stop


@pytest.fixture
def new_desk(tmp_path):
    numbers = count()
    with ExitStack() as cleanup:

        def new_desk():
            desk = Desk(tmp_path / f"desk{next(numbers)}")
            cleanup.callback(desk.close)
            return desk

        yield new_desk


@pytest.fixture
def serve():
    """Start a server on a free port, and return its address."""
    with ExitStack() as cleanup:

        def serve(*flags):
            run = command("server", "--host", "127.0.0.1", "--port", 0, *flags)
            server = cleanup.enter_context(subprocess.Popen(run, stdout=subprocess.PIPE, text=True))
            cleanup.callback(stop, server)
            lines = (re.search(r"tetris-client (\S+)", line) for line in server.stdout)
            return next(filter(None, lines))[1]

        yield serve
