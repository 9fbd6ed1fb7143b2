"""One online match on the client: the confirmed wells, my runner ahead of them, and pauses."""

from collections import deque
from copy import copy

from client.play.keyboard import Keyboard
from client.play.mirror import Mirror
from client.play.runner import Runner
from client.play.view import Pause, View
from shared.engine.events import Event
from shared.protocol import messages as say
from shared.protocol.errors import PeerError
from shared.protocol.messages import ServerMessage

MAX_UNSHOWN_EVENTS = 256  # A window that is not drawing has no use for older ones.


class OnlineMatch:
    """Times are on the server's clock."""

    def __init__(self, start: say.MatchStart, keyboard: Keyboard) -> None:
        self.mirror = Mirror(start)
        self.runner: Runner | None = None  # None for a spectator, and between rounds.
        self.events: deque[tuple[int, Event]] = deque(maxlen=MAX_UNSHOWN_EVENTS)
        self.pause_askers: tuple[int, ...] = ()
        self._keyboard = keyboard
        self._clock: say.Running | say.Paused | None = None
        self._earlier_corrections = 0

    @property
    def corrections(self) -> int:
        return self._earlier_corrections + (self.runner.corrections if self.runner else 0)

    def receive(self, message: ServerMessage) -> None:
        mirror, runner = self.mirror, self.runner
        if not mirror.wells and not isinstance(message, say.RoundStart | say.RoundTape):
            raise PeerError("news of a round that has not started")
        match message:
            case say.Delta():
                # My own locks were shown when I made them.
                self.events += (lock for lock in mirror.apply(message) if lock[0] != mirror.seat)
                if runner and mirror.seat is not None:
                    runner.confirm(mirror.wells[mirror.seat])
            case say.RoundStart():
                self._start_round(message)
            case say.Running():
                self._clock = message
                if runner:
                    runner.origin_ms = message.origin_ms
            case say.Paused():
                self._clock = message
                if runner:
                    runner.paused(message.pause)
            case say.PauseAsked():
                self.pause_askers = message.seats
            case say.RoundTape():
                mirror.keep_tape(message)
            case say.RoundOver():
                mirror.end_round(message.outcome)
                self._set_runner(None)

    def advance(self, server_ms: int) -> None:
        if self.runner:
            self._show(self.runner.advance(server_ms))

    def key(self, action: int, pressed: bool) -> None:
        if self.runner:
            self._show(self.runner.key(action, pressed))

    def view(self, server_ms: int) -> View:
        wells = list(self.mirror.wells)
        if self.runner and self.mirror.seat is not None:
            wells[self.mirror.seat] = self.runner.prediction.well
        return self.mirror.view([copy(well) for well in wells], self._pause(server_ms))

    def _start_round(self, start: say.RoundStart) -> None:
        self.mirror.start_round(start)
        self._clock = None
        if (seat := self.mirror.seat) is not None:
            before = self.runner if self.runner and self.runner.round_id == start.round_id else None
            self._set_runner(Runner(start, self.mirror.wells[seat], self._keyboard, before))

    def _set_runner(self, runner: Runner | None) -> None:
        self._earlier_corrections = self.corrections
        self.runner, self.pause_askers = runner, ()

    def _show(self, events: list[Event]) -> None:
        self.events += ((self.mirror.seat or 0, event) for event in events)

    def _pause(self, server_ms: int) -> Pause | None:
        clock, runner = self._clock, self.runner
        if clock is None or self.mirror.outcome:
            return None
        if isinstance(clock, say.Paused):
            left_ms = max(0, clock.until_ms - server_ms)
            return Pause("waiting" if clock.missing else "asked", clock.missing, left_ms)
        if runner and runner.origin_ms is None:
            return Pause("waiting", (self.mirror.seat or 0,))
        if runner and runner.listening:
            return None
        left_ms = clock.origin_ms + (runner.tick if runner else clock.from_tick) - server_ms
        return Pause("resuming", ms_left=left_ms) if left_ms > 0 and clock.from_tick else None
