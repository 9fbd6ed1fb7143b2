"""One well and the keys that drive it. The server and a client's prediction both run this."""

from array import array
from collections.abc import Iterable
from copy import copy

from shared.engine import solo
from shared.engine.events import Event
from shared.engine.handling import next_deadline, press, release, run_timers
from shared.engine.keys import TICK_SHIFT, Action, Key, unpack_key
from shared.engine.well import Well

_LAST_PIECE_ACTION = int(Action.HOLD)


class Lane:
    __slots__ = ("due", "history", "keys", "played", "well")

    def __init__(self, well: Well, keys: Iterable[Key] = ()) -> None:
        self.well = well
        self.keys = array("I", keys)
        self.played = 0
        self.due = 0
        self.history: solo.History | None = None
        self._find_due()

    def add(self, key: Key) -> None:
        """Queue a key, no earlier than the last one."""
        self.keys.append(key)
        if key >> TICK_SHIFT < self.due:
            self.due = key >> TICK_SHIFT

    def step(self) -> list[Event]:
        """Jump to the next tick on which anything happens, and play it: timers, then keys."""
        events: list[Event] = []
        keys = self.keys
        self.well.tick = tick = self.due
        self._run_timers(events)
        while self.played < len(keys) and keys[self.played] >> TICK_SHIFT == tick:
            _, action, pressed = unpack_key(keys[self.played])
            self.played += 1
            if action > _LAST_PIECE_ACTION:
                if pressed and self.well.setup.mode != "versus":
                    self._command(action)
            elif pressed:
                press(self.well, action, events)
            else:
                release(self.well, action)
            self._run_timers(events)
        self._find_due()
        return events

    def run(self, until: int) -> list[Event]:
        """Play on to `until`, as if there were no other well."""
        events: list[Event] = []
        while self.due <= until:
            events += self.step()
        self.well.tick = until
        return events

    def snapshot(self) -> "Lane":
        """Return a lane that plays on by itself, from the same keys."""
        lane = copy(self)
        lane.well = copy(self.well)
        return lane

    def _run_timers(self, events: list[Event]) -> None:
        well = self.well
        run_timers(well, events)
        if well.setup.mode == "practice" and well.deal:
            if self.history is None:
                self.history = solo.History(copy(well))
            elif self.history.now.pieces != well.pieces:
                self.history = self.history.then(well)

    def _command(self, action: int) -> None:
        if action not in (Action.UNDO, Action.REDO):
            solo.command(self.well, action)
        elif self.history:
            undo = action == Action.UNDO
            self.history = self.history.undone() if undo else self.history.redone()
            self.well = self.history.restored(self.well)

    def _find_due(self) -> None:
        self.due = next_deadline(self.well)
        if self.played < len(self.keys) and self.keys[self.played] >> TICK_SHIFT < self.due:
            self.due = self.keys[self.played] >> TICK_SHIFT
