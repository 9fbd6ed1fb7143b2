"""Presses keys one at a time, at a person's rhythm unless the falling piece cannot wait."""

from collections import deque

from client.cpu.paths import Path, Sink, is_heavy, soft_drop_ms
from shared.engine.handling import next_deadline
from shared.engine.keys import Action
from shared.engine.moves import landing
from shared.engine.well import Well
from shared.protocol.limits import KEYS_PER_SECOND

KeyChange = tuple[Action, bool]

_HURRIED_GAP_MS, _QUICKEST_GAP_MS, _SLOWEST_GAP_MS = 2, 18, 180
_LONGEST_TAP_MS = 50
_PRESSES_PER_SECOND = KEYS_PER_SECOND // 2 - 1
_ROWS_TO_TURN_IN = 2


def spare_ms(well: Well) -> int:
    """Return how long the piece can be left alone before that might limit where it can go."""
    if is_heavy(well) and not well.grounded:
        return well.rules.movement.lock_ms
    clearance = well.grid.cell(well.at)[1] - well.grid.height_of(well.solid) - _ROWS_TO_TURN_IN
    return well.fall_at - well.tick + max(0, clearance) * well.fall_ms


class Fingers:
    def __init__(self) -> None:
        self.free_at = 0  # When the key that is down comes up, or else the next may go down.
        self.down: Action | None = None
        self._sinking = False
        self._rest_ms = 0
        self._pressed_at: deque[int] = deque(maxlen=_PRESSES_PER_SECOND)

    def press(self, well: Well, path: Path, drop_at: int, now_ms: int) -> KeyChange:
        """Take the first step of a path, leaving time for the rest before `drop_at`."""
        step, time_left = path[0], drop_at - now_ms
        if Sink.TO_GROUND in path:
            time_left -= (well.at - landing(well)) // well.grid.stride * soft_drop_ms(well)
        gap = max(_QUICKEST_GAP_MS, min(time_left // len(path), _SLOWEST_GAP_MS))
        gap = max(_HURRIED_GAP_MS, min(gap, spare_ms(well) // (len(path) + 1)))
        self._sinking = isinstance(step, Sink)
        self.down = Action.SOFT_DROP if isinstance(step, Sink) else step
        held_ms = min(gap // 2, well.player.handling.das_ms // 2, _LONGEST_TAP_MS)
        if self.down in (Action.SOFT_DROP, Action.HARD_DROP):
            held_ms = 1  # The piece falls, or the next one does, as long as these take.
        self._rest_ms = 1 if self.down == Action.HARD_DROP else gap - held_ms
        self.free_at = now_ms + held_ms
        self._pressed_at.append(now_ms)
        return self.down, True

    def lift(self, well: Well, now_ms: int) -> KeyChange | None:
        """Let go of the key, unless it is a soft drop with further to go."""
        if not self._sinking:
            return self.let_go(now_ms)
        if landing(well) != well.at:
            self.free_at = now_ms + max(1, next_deadline(well) - well.tick)
            return None
        self._rest_ms = min(self._rest_ms, spare_ms(well) // 4)
        return self.let_go(now_ms)

    def let_go(self, now_ms: int) -> KeyChange | None:
        if self.down is None:
            return None
        action, self.down = self.down, None
        self.free_at = now_ms + max(1, self._rest_ms)
        if len(self._pressed_at) == _PRESSES_PER_SECOND:
            self.free_at = max(self.free_at, self._pressed_at[0] + 1000)
        return action, False
