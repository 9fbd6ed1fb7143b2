"""What the benchmarks share: a figure, a fair stopwatch and percentiles."""

import gc
import importlib
import math
import time
from typing import NamedTuple


class Skipped(Exception):  # noqa: N818
    """A figure cannot be measured here. The text says why."""


class Figure(NamedTuple):
    """One measurement, with the peer or floor that it is read against."""

    key: str
    value: float
    unit: str
    beside: str = ""
    target: str = ""


def peer(module):
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise Skipped(f"{error}; install the bench extra") from error


def fastest_cpu_seconds(contenders, turns):
    """Time each contender `turns` times, taking turns so that all meet the same machine.

    A contender sets itself up, and returns the function to time.
    """
    fastest = dict.fromkeys(contenders, math.inf)
    for _ in range(turns):
        for name, prepare in contenders.items():
            run = prepare()
            gc.collect()
            start = time.process_time()
            run()
            fastest[name] = min(fastest[name], time.process_time() - start)
    return fastest


def percentile(values, share):
    """Return the nearest-rank percentile."""
    return sorted(values)[math.ceil(share * len(values)) - 1]
