"""This machine's estimate of the server's clock."""

from collections import deque

from shared.protocol.limits import PING_EVERY_MS
from shared.protocol.messages import Ping, Pong

SAMPLES_KEPT = 16
QUICK_PINGS = 5  # At the start, so that a good sample comes before the first round.
QUICK_PING_EVERY_MS = 100
MAX_SLEW_MS = 5  # For each sample. Enough to follow any real drift, too little to feel.
_PING_NUMBERS = 128  # One byte on the wire.


class ServerClock:
    """Trusts the fastest recent round trip, which has the least room to be lopsided."""

    def __init__(self, asked_ms: int, server_ms: int, now_ms: int) -> None:
        self._samples: deque[tuple[int, int]] = deque(maxlen=SAMPLES_KEPT)
        self._sent_ms: dict[int, int] = {}
        self._pings = 0
        self.next_ping_ms = now_ms
        self._sample(asked_ms, server_ms, now_ms)
        self.offset_ms = min(self._samples)[1]  # Add this to our time to get the server's.

    @property
    def ping_ms(self) -> int:
        recent = sorted(round_trip for round_trip, _ in list(self._samples)[-3:])
        return recent[(len(recent) - 1) // 2]

    def ping(self, now_ms: int) -> Ping:
        self._pings += 1
        wait_ms = QUICK_PING_EVERY_MS if self._pings < QUICK_PINGS else PING_EVERY_MS
        self.next_ping_ms = now_ms + wait_ms
        self._sent_ms[self._pings % _PING_NUMBERS] = now_ms
        return Ping(self._pings % _PING_NUMBERS)

    def pong(self, pong: Pong, now_ms: int, gently: bool) -> None:
        """Take a sample. While a piece is falling, `gently` keeps the match clock from jumping."""
        if (sent_ms := self._sent_ms.pop(pong.number, None)) is None:
            return
        self._sample(sent_ms, pong.server_ms, now_ms)
        error_ms = min(self._samples)[1] - self.offset_ms
        self.offset_ms += max(-MAX_SLEW_MS, min(error_ms, MAX_SLEW_MS)) if gently else error_ms

    def _sample(self, sent_ms: int, server_ms: int, now_ms: int) -> None:
        self._samples.append((now_ms - sent_ms, server_ms - (sent_ms + now_ms) // 2))
