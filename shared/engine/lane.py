"""One well and the keys that drive it. The server and a client's prediction both run this."""

from array import array
from collections.abc import Iterable
from copy import copy

from shared.engine import solo
from shared.engine.events import Event
from shared.engine.handling import next_deadline, press, release, run_timers
from shared.engine.keys import TICK_SHIFT, Action, Key, unpack_key
from shared.engine.well import NEVER, Well

_LAST_PIECE_ACTION = int(Action.HOLD)


class Lane:
    __slots__ = ("due", "history", "keys", "played", "well")

    def __init__(self, well: Well, keys: Iterable[Key] = ()) -> None:
        self.well = well
        self.keys = array("I", keys)
        self.played = 0
        self.due = min(next_deadline(well), self.keys[0] >> TICK_SHIFT if self.keys else NEVER)
        self.history: solo.History | None = None

    def add(self, key: Key) -> None:
        """Queue a key, no earlier than the last one."""
        self.keys.append(key)
        if key >> TICK_SHIFT < self.due:
            self.due = key >> TICK_SHIFT

    def step(self) -> list[Event]:
        """Jump to the next tick on which anything happens, and play it: timers, then keys."""
        events: list[Event] = []
        well, keys = self.well, self.keys
        well.tick = tick = self.due
        run_timers(well, events)
        key_at, count = NEVER, len(keys)
        while self.played < count:
            at, action, pressed = unpack_key(keys[self.played])
            if at != tick:
                key_at = at
                break
            self.played += 1
            if not pressed:
                release(well, action)
                continue
            if action <= _LAST_PIECE_ACTION:
                press(well, action, events)
            elif well.setup.mode != "versus":
                well = self._command(action)
            run_timers(well, events)
        if well.setup.mode == "practice":
            self._remember()
        timer_at = next_deadline(well)
        self.due = timer_at if timer_at < key_at else key_at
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

    def _remember(self) -> None:
        """Keep the well as each piece comes in, for undo."""
        well = self.well
        if self.history is None:
            self.history = solo.History(copy(well)) if well.deal else None
        elif self.history.now.pieces != well.pieces:
            self.history = self.history.then(well)

    def _command(self, action: int) -> Well:
        if action not in (Action.UNDO, Action.REDO):
            solo.command(self.well, action)
        elif self.history:
            self._remember()
            history = self.history.undone() if action == Action.UNDO else self.history.redone()
            if history:
                self.history, self.well = history, history.restored(self.well)
        return self.well
