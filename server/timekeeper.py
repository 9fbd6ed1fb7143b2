"""One round's clock: when it runs, who it waits for, and what that wait costs them."""

from shared.protocol.errors import PeerError
from shared.protocol.limits import (
    BEHIND_AFTER_MS,
    CLIENT_LEAD_MS,
    MAX_AGREED_PAUSE_MS,
    MAX_CLOCK_LEAD_MS,
    PAUSE_COST_MS,
    RESUME_COUNTDOWN_MS,
    SERVER_WAITS_MS,
    STALL_ALLOWANCE_MS,
)

SEATS = (0, 1)


class Timekeeper:
    """The clock goes round these states. It restarts from the lower stop, so no tick is skipped.

    running        reads `now - origin_ms`; a seat that is far behind pays for the time
    agreed pause   stands at `from_tick` until `agreed_until_ms`; nobody pays
    waiting        stands at `from_tick` until both say where they stopped; who has not, pays
    counting down  stands at `from_tick` until `now - origin_ms` reaches it
    """

    def __init__(self, now_ms: int) -> None:
        self.reported = [0, 0]  # The tick up to which each seat has told us all its keys.
        self.confirmed = 0  # The lower of the two.
        self.allowance_ms = [STALL_ALLOWANCE_MS, STALL_ALLOWANCE_MS]
        self.origin_ms = now_ms
        self.from_tick = 0  # Where the clock stands while paused, and until a countdown ends.
        self.paused = False
        self.pauses = 0
        self.missing: tuple[int, ...] = ()  # Those to name on screen.
        self.agreed_until_ms: int | None = None
        self._awaited: set[int] = set()
        self._peak = 0
        self._charged_ms = now_ms

    def clock(self, now_ms: int) -> int:
        tick = now_ms - self.origin_ms
        return self.from_tick if self.paused or tick < self.from_tick else tick

    def keep_time(self, now_ms: int) -> None:
        """Charge whoever is keeping the other waiting, and pause or resume if that is due."""
        if self.paused:
            self._wait(now_ms)
            return
        if now_ms - self.origin_ms <= self.confirmed + BEHIND_AFTER_MS:
            return
        limit_ms = self.origin_ms + self.confirmed + SERVER_WAITS_MS
        for seat in SEATS:
            behind_from_ms = self.origin_ms + self.reported[seat] + BEHIND_AFTER_MS
            unpaid_ms = min(now_ms, limit_ms) - max(self._charged_ms, behind_from_ms)
            self.allowance_ms[seat] -= max(0, unpaid_ms)
        self._charged_ms = now_ms
        if now_ms >= limit_ms:
            self._pause(self._laggards(limit_ms), limit_ms)
            self._charged_ms = now_ms  # The wait counts from when it is announced.

    def accept(self, seat: int, ticks: int, now_ms: int) -> None:
        tick, other = self.reported[seat] + ticks, self.reported[1 - seat]
        if tick > self._peak + MAX_CLOCK_LEAD_MS:  # Only now need the peak be up to date.
            self._peak = max(self._peak, self.clock(now_ms))
            if tick > self._peak + MAX_CLOCK_LEAD_MS:
                raise PeerError(f"your clock is over {MAX_CLOCK_LEAD_MS} ms ahead of the match")
        self.reported[seat] = tick
        self.confirmed = tick if tick < other else other

    def reached(self, now_ms: int) -> list[int]:
        """Return how far each seat may have played by now. Reporting early buys little."""
        clock = self.clock(now_ms)
        if self.reported[0] <= clock and self.reported[1] <= clock:
            return [clock, clock]
        credible = max(clock, self._peak) + CLIENT_LEAD_MS
        return [max(clock, min(tick, credible)) for tick in self.reported]

    def stopped(self, seat: int, pause: int, now_ms: int) -> None:
        """A seat stands still: in answer to the latest pause, or else to call for a new one."""
        if pause != self.pauses:
            return
        if not self.paused:
            self._pause(self._laggards(now_ms) or (seat,), now_ms)
        elif seat in self._awaited:
            self._awaited.remove(seat)
            self.missing = tuple(sorted(self._awaited))
            self._wait(now_ms)

    def lost(self, seat: int, now_ms: int) -> None:
        if not self.paused:
            self._pause((seat,), now_ms)
        self._awaited.add(seat)
        self.missing = tuple(sorted({*self.missing, seat}))

    def agree(self, now_ms: int) -> None:
        """Both players want a free pause, or want the one that they have to end."""
        if self.agreed_until_ms is not None:
            self.agreed_until_ms = now_ms
            self._wait(now_ms)
            return
        if not self.paused:
            self._pause((), now_ms)
        self.agreed_until_ms = now_ms + MAX_AGREED_PAUSE_MS

    def _laggards(self, now_ms: int) -> tuple[int, ...]:
        if self.clock(now_ms) - self.confirmed <= BEHIND_AFTER_MS:
            return ()
        return tuple(seat for seat in SEATS if self.reported[seat] == self.confirmed)

    def _pause(self, culprits: tuple[int, ...], now_ms: int) -> None:
        self.from_tick = self.clock(now_ms)
        self._peak = max(self._peak, self.from_tick)
        self.paused, self.missing, self._awaited = True, culprits, set(SEATS)
        self.pauses += 1
        self._charged_ms = now_ms
        for seat in culprits:
            self.allowance_ms[seat] -= PAUSE_COST_MS

    def _wait(self, now_ms: int) -> None:
        if self.agreed_until_ms is None:
            for seat in self._awaited:
                self.allowance_ms[seat] -= now_ms - self._charged_ms
        elif now_ms >= self.agreed_until_ms:
            self.agreed_until_ms = None
        self._charged_ms = now_ms
        if not self._awaited and self.agreed_until_ms is None:
            self.paused, self.from_tick = False, self.confirmed
            self.origin_ms = now_ms + RESUME_COUNTDOWN_MS - self.from_tick
