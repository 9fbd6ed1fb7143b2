"""Taps Left and Right in turn, and times each press until the picture shows a sideways move.

Moving sideways makes some columns of pixels brighter and others darker, whereas falling leaves the
sum of each column as it was. Control trials press no key, and must see no move. The picture is read
only when X reports drawing, and each time includes one read, so it is an upper bound.
"""

import random
import select
import time
from typing import NamedTuple

from tests.benchmarks.timing import Skipped, peer, percentile

BYTES_PER_PIXEL = 4
COLUMN_STEP = 8  # Narrower than a cell, so no move falls between two columns.
MOVED_PIXELS = 40
HOLD_S = 0.04  # Long enough for games that poll their keys, too short to auto-shift.
TAPS_PER_CONTROL = 4


class Latency(NamedTuple):
    median_ms: float
    p95_ms: float
    trust: str


class Probe:
    """Presses keys on one screen, and watches an (x, y, width, height) of that one or another."""

    def __init__(self, keyboard, watched, region, patience_s=0.12):
        self._keyboard, self._watched, self._region = keyboard, watched, region
        self._patience_s = patience_s
        self._dice = random.Random(1)
        watched.display.damage_query_version()
        self._damage = watched.window.damage_create(peer("Xlib.ext.damage").DamageReportNonEmpty)

    def measure(self, taps):
        times, controls = [], []
        for tap in range(taps):
            time.sleep(self._dice.uniform(0.08, 0.16))
            if tap % TAPS_PER_CONTROL == 0:
                controls.append(self._trial(None))
            times.append(self._trial("Right" if tap % 2 else "Left"))
        seen, false = [ms for ms in times if ms is not None], sum(map(bool, controls))
        trust = f"saw {len(seen)} of {taps} taps and {false} of {len(controls)} controls"
        if len(seen) < taps / 2:
            raise Skipped(f"the probe {trust}")
        return Latency(percentile(seen, 0.5), percentile(seen, 0.95), trust)

    def _trial(self, key):
        """Tap a key, if any, and return the milliseconds until a sideways move, if any."""
        before = self._column_sums(self._grab())
        time.sleep(self._dice.uniform(0.002, 0.019))  # Fall out of step with the game's frames.
        pressed = time.perf_counter()
        if key:
            self._keyboard.key(key, True)
        seen = self._watch(before, pressed + HOLD_S)
        time.sleep(max(0, pressed + HOLD_S - time.perf_counter()))
        if key:
            self._keyboard.key(key, False)
        seen = seen or self._watch(before, pressed + self._patience_s)
        return seen and (seen - pressed) * 1000

    def _watch(self, before, deadline):
        display = self._watched.display
        while (left := deadline - time.perf_counter()) > 0:
            if not display.pending_events():
                select.select([display], [], [], left)
                continue
            pixels, seen = self._grab(), time.perf_counter()
            changes = [b - a for a, b in zip(before, self._column_sums(pixels), strict=True)]
            gained, lost = sum(c for c in changes if c > 0), -sum(c for c in changes if c < 0)
            if min(gained, lost) * COLUMN_STEP / (3 * 255) >= MOVED_PIXELS:
                return seen
        return None

    def _grab(self):
        """Read the region, and ask to be told of any drawing after it."""
        display = self._watched.display
        while display.pending_events():
            display.next_event()
        display.damage_subtract(self._damage)
        return self._watched.pixels(self._region)

    def _column_sums(self, pixels):
        stride = self._region[2] * BYTES_PER_PIXEL
        starts = range(0, stride, COLUMN_STEP * BYTES_PER_PIXEL)
        return [sum(pixels[at + channel :: stride]) for at in starts for channel in range(3)]
