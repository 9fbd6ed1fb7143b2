"""The one clock. Game and network logic never read it: they take the time as an argument."""

from time import perf_counter_ns


def now_ms() -> int:
    # Before Python 3.13, `monotonic` moves in 16 ms steps on Windows.
    return perf_counter_ns() // 1_000_000
