"""Finesse: whether a piece took more presses than its spot needs."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache

from shared.engine.events import Locked
from shared.engine.grid import ANTICLOCKWISE, CLOCKWISE, HALF_TURN, Cell, Grid
from shared.engine.keys import Action, Key, first_key_after, pack_key, unpack_key
from shared.engine.moves import shift, spawn, turn
from shared.engine.randomizer import deal_of, piece_of
from shared.engine.round import new_well
from shared.engine.rules import Rules
from shared.engine.setup import Player, Setup
from shared.engine.well import NO_PIECE, Well

_Spot = tuple[int, tuple[Cell, ...]]  # The leftmost column, and the outline.
_STEERING = frozenset({Action.LEFT, Action.RIGHT, Action.CCW, Action.CW, Action.FLIP})
_FRESH_START = frozenset({Action.UNDO, Action.REDO})
_SOFT_DROP, _HARD_DROP, _HOLD = int(Action.SOFT_DROP), int(Action.HARD_DROP), int(Action.HOLD)


class Judge:
    """Follows one seat's keys through a round, a piece at a time."""

    def __init__(self, well: Well, keys: Sequence[Key]) -> None:
        self._rules, self._grid = well.rules, well.grid
        self._keys = keys
        self._read = 0
        self._start = well.setup.countdown_ms
        self._soft_drop_down = False
        self.watch(well)

    def watch(self, well: Well) -> None:
        """Note the stack and the piece that the next lock will be judged on."""
        self._solid, self._dealt = well.solid, piece_of(well.deal)

    def is_fault(self, locked: Locked, tick: int) -> bool:
        presses = self._presses_until(tick)
        if not presses:
            return False
        kind = locked.piece // 4
        dealt = self._dealt if self._dealt // 4 == kind else 4 * kind
        needed = presses_needed(self._rules, dealt).get(_spot(self._grid, locked.piece, locked.at))
        return needed is not None and presses > needed and self._open_above(locked)

    def _presses_until(self, tick: int) -> int:
        """Count the presses that steered the piece which locked on `tick`; 0 if it soft dropped."""
        keys, end = self._keys, self._last_key_of_piece(tick)
        presses, softly, may_hold = 0, self._soft_drop_down, self._rules.dealing.hold
        for key in keys[self._read : end]:
            at, action, pressed = unpack_key(key)
            if action == _SOFT_DROP:
                self._soft_drop_down = pressed
                softly |= pressed
            elif pressed and at >= self._start:
                if action in _STEERING:
                    presses += 1
                elif action in _FRESH_START or (action == _HOLD and may_hold):
                    presses, softly = 0, self._soft_drop_down
                    may_hold = action != _HOLD and self._rules.dealing.hold
        self._read = end
        return 0 if softly else presses

    def _last_key_of_piece(self, tick: int) -> int:
        """Timers run before a tick's keys, so those count only up to a hard drop among them."""
        first = bisect_left(self._keys, first_key_after(tick - 1), self._read)
        on_tick = self._keys[first : bisect_left(self._keys, first_key_after(tick), first)]
        drop = pack_key(tick, _HARD_DROP, True)
        return first + on_tick.index(drop) + 1 if drop in on_tick else first

    def _open_above(self, locked: Locked) -> bool:
        """A spot under an overhang takes more than the presses that line a piece up with it."""
        grid = self._grid
        stack, mask = (self._solid & grid.inside) >> locked.at, grid.masks[locked.piece]
        return not any(stack >> up & mask for up in range(0, stack.bit_length(), grid.stride))


@lru_cache(maxsize=128)
def presses_needed(rules: Rules, piece: int) -> dict[_Spot, int]:
    """Return the fewest presses that bring a new piece over each spot of an empty well."""
    start = new_well(Setup(rules, "practice", 0, (Player(),)))
    spawn(start, deal_of(piece // 4, piece % 4))
    needed: dict[_Spot, int] = {}
    seen = {(start.piece, start.at)}
    waiting = deque([(start, 0)] if start.piece != NO_PIECE else [])
    while waiting:
        well, presses = waiting.popleft()
        needed.setdefault(_spot(well.grid, well.piece, well.at), presses)
        for moved in _after_one_press(well):
            if (moved.piece, moved.at) not in seen:
                seen.add((moved.piece, moved.at))
                waiting.append((moved, presses + 1))
    return needed


def _after_one_press(well: Well) -> Iterator[Well]:
    for direction in (-1, 1):
        moved = copy(well)
        shift(moved, direction)
        yield copy(moved)
        while shift(moved, direction):  # Held until the wall.
            pass
        yield moved
    for quarters in (CLOCKWISE, ANTICLOCKWISE, HALF_TURN):
        turned = copy(well)
        turn(turned, quarters)
        yield turned


def _spot(grid: Grid, piece: int, at: int) -> _Spot:
    return grid.cell(at)[0], grid.shapes[piece].cells
