"""Turns keys and the passing of time into moves: auto-shift, soft drop, gravity and lock delay.

A repeat that is blocked keeps its overdue deadline. It no longer wakes the well, but it is tried
again whenever something else does, which is how DAS stays charged from piece to piece.
"""

from shared.engine.events import Cue, Event
from shared.engine.grid import ANTICLOCKWISE, CLOCKWISE, HALF_TURN
from shared.engine.keys import Action
from shared.engine.locking import hard_drop, lock
from shared.engine.moves import hold, shift, spawn, step_down, turn
from shared.engine.pace import follow_clock, survivable
from shared.engine.well import NEVER, NO_PIECE, PLAYING, Well

# Plain integers, because reading a member of an enum is slow.
_LEFT, _RIGHT, _SOFT_DROP, _HARD_DROP, _CCW, _CW, _FLIP, _HOLD = range(Action.HOLD + 1)
_QUARTERS = {_CCW: ANTICLOCKWISE, _CW: CLOCKWISE, _FLIP: HALF_TURN}
_MOVED, _TURNED = Cue.MOVED, Cue.TURNED


def next_deadline(well: Well) -> int:
    """Return the next tick on which the well changes with no key."""
    if well.fate != PLAYING:
        return NEVER
    due = well.fall_at if well.fall_at < well.pace_at else well.pace_at
    if well.tick < well.soft_at < due:
        due = well.soft_at
    return well.shift_at if well.direction and well.tick < well.shift_at < due else due


def run_timers(well: Well, events: list[Event]) -> None:
    """Do all that is due on the well's tick."""
    tick = well.tick
    if well.pace_at <= tick:
        follow_clock(well)
    while well.fate == PLAYING:
        if well.piece == NO_PIECE:
            if well.fall_at > tick:
                return
            _start(well, events)
        elif well.fall_at <= tick or (well.soft_at <= tick and not well.grounded):
            _fall(well, events)
        elif well.direction and well.shift_at <= tick and shift(well, well.direction):
            well.shift_at = tick + well.player.handling.arr_ms
            events.append(_MOVED)
        else:
            return


def press(well: Well, action: int, events: list[Event]) -> None:
    if well.keys_down >> action & 1:
        return
    well.keys_down |= 1 << action
    if action <= _RIGHT:
        _hold_direction(well, -1 if action == _LEFT else 1)
    elif action == _SOFT_DROP:
        well.soft_at = well.tick
    if well.piece != NO_PIECE:
        _act(well, action, events)


def release(well: Well, action: int) -> None:
    well.keys_down &= ~(1 << action)
    if action == _SOFT_DROP:
        well.soft_at = NEVER
    elif action <= _RIGHT and well.direction == (-1 if action == _LEFT else 1):
        other_is_down = well.keys_down & (1 << _LEFT | 1 << _RIGHT)
        if other_is_down:
            _hold_direction(well, -well.direction)
        else:
            well.direction = 0


def _act(well: Well, action: int, events: list[Event]) -> None:
    if action <= _RIGHT:
        if shift(well, well.direction):
            events.append(_MOVED)
    elif action == _HARD_DROP:
        if well.tick >= well.drop_from:
            events.append(hard_drop(well))
            _greet_piece(well)
    elif action == _SOFT_DROP:
        if not well.grounded:
            well.soft_at = well.tick + well.rules.movement.down_delay_ms
            _fall(well, events)
    elif action == _HOLD:
        if hold(well):
            events.append(Cue.HELD)
            _greet_piece(well)
    elif turn(well, _QUARTERS[action]):
        events.append(_TURNED)
        _cut_das(well)


def _start(well: Well, events: list[Event]) -> None:
    """End the countdown. A hold or turn key that is already down acts on the first piece."""
    spawn(well)
    events.append(Cue.STARTED)
    _greet_piece(well)
    for action in (_HOLD, *_QUARTERS):
        if well.keys_down >> action & 1 and well.piece != NO_PIECE:
            _act(well, action, events)


def _fall(well: Well, events: list[Event]) -> None:
    soft = well.soft_at != NEVER
    if soft:  # A row that gravity takes counts as the soft drop's too: the speeds never add up.
        well.soft_at = max(well.soft_at, well.tick + _soft_drop_ms(well))
    if not step_down(well):
        events.append(lock(well))
        well.drop_from = well.tick + well.player.handling.drop_guard_ms
        _greet_piece(well)
    elif soft:
        well.score += well.rules.score.soft_drop


def _greet_piece(well: Well) -> None:
    """Carry the held keys over to a piece that has just spawned."""
    _cut_das(well)
    if well.rules.movement.down_needs_fresh_press:
        well.soft_at = NEVER


def _soft_drop_ms(well: Well) -> int:
    return well.rules.movement.down_repeat_ms or survivable(well, well.player.handling.soft_drop_ms)


def _hold_direction(well: Well, direction: int) -> None:
    well.direction = direction
    well.shift_at = well.tick + well.player.handling.das_ms


def _cut_das(well: Well) -> None:
    if well.direction and well.player.handling.das_cut_ms:
        well.shift_at = max(well.shift_at, well.tick + well.player.handling.das_cut_ms)
