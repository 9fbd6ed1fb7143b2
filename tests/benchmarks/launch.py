"""From starting the client to its first picture."""

import statistics

from tests.benchmarks.screen import Screen
from tests.benchmarks.timing import Figure

STARTS = {"menu": [], "solo": ["--solo", "marathon"], "hot_seat": ["--hot-seat"]}


def first_frame_seconds(flags):
    with Screen() as screen:
        return screen.launch(screen.client(*flags))


def measure(quick):
    for name, flags in STARTS.items():
        times = [first_frame_seconds(flags) * 1000 for _ in range(3 if quick else 5)]
        spread = f"from {min(times):.0f} to {max(times):.0f}"
        yield Figure(f"launch_{name}", statistics.median(times), "ms", spread, "at most 700")
