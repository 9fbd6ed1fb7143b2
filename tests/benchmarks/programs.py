"""Starts the programs that are measured, and reads what they have used from Linux's /proc."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.recording import SEED
from tests.benchmarks.timing import Skipped
from tests.e2e.desk import command, stop

SERVER = command("server", "--host", "127.0.0.1", "--port", 0, "--seed", SEED)
RELAY = [sys.executable, Path(__file__).with_name("relay.py")]


class Listener(NamedTuple):
    pid: int
    port: int

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def resident_bytes(self):
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def running(arguments, **options):
    if sys.platform != "linux":
        raise Skipped("this figure is measured on Linux only")
    if not shutil.which(arguments[0]):
        raise Skipped(f"{arguments[0]} is not installed")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, **quiet | options) as process:
        try:
            yield process
        finally:
            stop(process)


@contextmanager
def listening(arguments):
    """Run a program until it prints its loopback address."""
    with running(arguments, stdout=subprocess.PIPE, text=True) as process:
        ports = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
        yield Listener(process.pid, int(next(filter(None, ports))[1]))
