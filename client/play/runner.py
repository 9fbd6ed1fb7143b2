"""My side of one online round: keeps my well on the match clock, and reports my keys."""

from client.play.keyboard import Keyboard
from client.play.prediction import Prediction
from shared.engine.events import Event
from shared.engine.garbage import READY_AFTER_MS
from shared.engine.keys import MAX_TICK, first_key_after, unpack_key
from shared.engine.well import Well
from shared.protocol import messages as say
from shared.protocol.errors import PeerError
from shared.protocol.limits import CLIENT_WAITS_MS, REPORT_EVERY_MS
from shared.protocol.messages import ClientMessage
from shared.protocol.reports import report_of


class Runner:
    """Times are on the server's clock. Messages to send gather in `outbox`."""

    def __init__(
        self, start: say.RoundStart, confirmed: Well, keyboard: Keyboard, before: "Runner | None"
    ) -> None:
        """`before` is my runner from before a reconnect, with keys that may not have arrived."""
        self.round_id = start.round_id
        self.outbox: list[ClientMessage] = []
        self.corrections = 0
        self.origin_ms: int | None = None  # None while I stand still.
        self._keyboard = keyboard
        self.listening = False
        self._confirmed = confirmed.tick
        self._reported = tick = max(start.reported, confirmed.tick)
        self._pause = start.pause
        self._answered_pause = -1
        keys = list(start.unconfirmed)
        low, high = first_key_after(confirmed.tick), first_key_after(tick)
        ticks = [unpack_key(key)[0] for key in keys]
        if ticks != sorted(ticks) or not all(low <= key < high for key in keys):
            raise PeerError("keys that I cannot have sent")
        if before:
            keys += before.prediction.keys_after(tick)
            tick = max(tick, before.tick)
        self.prediction: Prediction = Prediction(confirmed, keys, tick)
        if before:
            self.corrections = self.prediction.corrects(before.prediction)

    @property
    def tick(self) -> int:
        return self.prediction.well.tick

    @property
    def next_report_ms(self) -> int | None:
        if self.origin_ms is None:
            return None
        return self.origin_ms + (self._reported // REPORT_EVERY_MS + 1) * REPORT_EVERY_MS + 1

    def advance(self, server_ms: int) -> list[Event]:
        if self.origin_ms is None or (clock := server_ms - self.origin_ms) <= self.tick:
            return []
        # Skipping ahead would let pieces fall unseen. In the countdown there are none.
        if clock - max(self.tick, self.prediction.well.setup.countdown_ms) > READY_AFTER_MS:
            self._call_for_pause()
            return []
        limit = min(self._confirmed + CLIENT_WAITS_MS, MAX_TICK)
        events: list[Event] = []
        if not self.listening and self.tick < limit:
            self.listening = True
            events += self.prediction.run(self.tick + 1)
            for action, pressed in self._keyboard.changes_from(self.prediction.well.keys_down):
                events += self.prediction.press(action, pressed)
        events += self.prediction.run(max(self.tick, min(clock, limit)))
        if clock >= limit:
            self._call_for_pause()
        else:
            # The current tick stays open, since a key may still land on it.
            self._report((self.tick - 1) // REPORT_EVERY_MS * REPORT_EVERY_MS)
        return events

    def key(self, action: int, pressed: bool) -> list[Event]:
        return self.prediction.press(action, pressed) if self.listening else []

    def confirm(self, confirmed: Well) -> None:
        if confirmed.tick > self._reported:
            raise PeerError("a delta for ticks that I have not reported")
        self._confirmed = confirmed.tick
        before, self.prediction = self.prediction, self.prediction.rebased(confirmed)
        self.corrections += self.prediction.corrects(before)

    def paused(self, pause: int) -> None:
        """Answer each of the server's pauses once, with where I stand."""
        self.stand_still()
        self._pause = pause
        if pause != self._answered_pause:
            self._answered_pause = pause
            self._say_stopped()

    def stand_still(self) -> None:
        self.origin_ms, self.listening = None, False

    def _call_for_pause(self) -> None:
        self.stand_still()
        self._say_stopped()

    def _say_stopped(self) -> None:
        self._report(self.tick)
        self.outbox.append(say.Stopped(self.round_id, self._pause))

    def _report(self, until: int) -> None:
        if until > self._reported:
            keys = self.prediction.keys_after(self._reported)
            self.outbox.append(report_of(self.round_id, self._reported, until, keys))
            self._reported = until
