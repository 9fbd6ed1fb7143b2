"""What a frame costs with every effect on, and what a still menu costs."""

import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.programs import Listener
from tests.benchmarks.screen import Screen
from tests.benchmarks.timing import Figure, percentile

TWO_EXPERTS = ["--hot-seat", "--bot", "10", "--first-to", "20", "--no-audio"]


def frame_costs(seconds):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "frames")
        with Screen() as screen:
            program = [sys.executable, "-m", "tests.benchmarks.timed_client", out]
            screen.launch([*program, *TWO_EXPERTS, "--data-dir", folder])
            time.sleep(seconds)
        costs_ms = [float(word) for word in out.read_text().split()]
    return costs_ms[::2], costs_ms[1::2]


def idle_share(seconds):
    with Screen() as screen:
        screen.launch(screen.client())
        time.sleep(2)
        client = Listener(screen.process.pid, 0)
        before = client.cpu_seconds()
        time.sleep(seconds)
        return (client.cpu_seconds() - before) / seconds


def measure(quick):
    python_ms, drawing_ms = frame_costs(10 if quick else 30)
    beside = (
        f"median {percentile(python_ms, 0.5):.2f} of {len(python_ms):,} frames; "
        f"OpenGL's p99 on this thread {percentile(drawing_ms, 0.99):.1f}"
    )
    yield Figure("frame_python_p99", percentile(python_ms, 0.99), "ms", beside, "at most 2")
    share = idle_share(3 if quick else 10)
    yield Figure("still_menu", share * 100, "% of a core", target="under 1")
