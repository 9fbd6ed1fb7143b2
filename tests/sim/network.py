"""Virtual time, and TCP as it behaves on a bad day: in order, but late, stalled or cut."""

import heapq
import itertools
from dataclasses import dataclass

MIN_RETRANSMIT_MS = 200


class Timeline:
    def __init__(self):
        self.now = 1_000_000
        self._due = []
        self._order = itertools.count()

    def at(self, time, action, *args):
        heapq.heappush(self._due, (max(time, self.now), next(self._order), action, args))

    def after(self, delay, action, *args):
        self.at(self.now + delay, action, *args)

    def step(self):
        self.now, _, action, args = heapq.heappop(self._due)
        action(*args)


@dataclass
class Route:
    """One player's way to the server."""

    rtt: int = 0
    jitter: int = 0
    loss: float = 0.0
    up_stalled_until: int = 0
    down_stalled_until: int = 0
    unreachable_until: int = 0


class Pipe:
    """One direction of one connection. `None` is its end."""

    def __init__(self, timeline, random, route, stall, deliver):
        self._timeline, self._random, self._route = timeline, random, route
        self._stall, self._deliver = stall, deliver
        self._last_due = 0
        self.broken = False

    def send(self, data):
        route, random = self._route, self._random
        delay = route.rtt // 2 + int(random.random() * route.jitter)
        if random.random() < route.loss:
            delay += MIN_RETRANSMIT_MS + route.rtt
        due = max(self._timeline.now, getattr(route, self._stall)) + delay
        self._last_due = max(self._last_due, due)
        cut = random.randrange(len(data)) if data and random.random() < 0.05 else 0
        for part in (data[:cut], data[cut:]) if cut else (data,):
            self._timeline.at(self._last_due, self._arrive, part)

    def _arrive(self, data):
        if not self.broken:
            self._deliver(data)
