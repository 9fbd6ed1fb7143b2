"""Runs the real commands as child processes, and makes sure that they end."""

import contextlib
import json
import re
import subprocess
import sys

PATIENCE_S = 120


@contextlib.contextmanager
def running(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen(list(map(str, command)), encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.kill()


def command(module, *flags, **options):
    return running(sys.executable, "-m", module, *flags, **options)


@contextlib.contextmanager
def server(*flags, host="127.0.0.1", **options):
    """Yield the process, which has its `port` and the `invitation` that it printed."""
    where = ["--host", host] if host else []
    with command("server", *where, "--port", 0, *flags, **options) as process:
        process.invitation = ""
        while "From outside" not in process.invitation:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            process.invitation += line
        process.port = int(re.search(r"TCP port (\d+)", process.invitation)[1])
        yield process


def finished(process):
    """Return (exit status, stdout, stderr)."""
    out, errors = process.communicate(timeout=PATIENCE_S)
    return process.returncode, out, errors


def result_of(process):
    status, out, errors = finished(process)
    assert status == 0, errors
    return json.loads(out)


def wait_for_line(stream, text):
    for line in stream:
        if text in line:
            return line
    raise AssertionError(f"the process ended without saying {text!r}")
