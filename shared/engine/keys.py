"""Input: a press or release of one action on one tick, packed in an integer that sorts by tick."""

from enum import IntEnum

TICK_SHIFT = 6
MAX_TICK = 12 * 3_600_000  # So that a key fits in 32 bits.

Key = int


class Action(IntEnum):
    LEFT = 0
    RIGHT = 1
    SOFT_DROP = 2
    HARD_DROP = 3
    CCW = 4
    CW = 5
    FLIP = 6
    HOLD = 7
    # The rest act only in solo play.
    LEVEL_DOWN = 8
    LEVEL_UP = 9
    UNDO = 10
    REDO = 11
    GARBAGE = 12
    GRAVITY = 13
    PICK_1 = 14
    PICK_2 = 15
    PICK_3 = 16
    PICK_4 = 17
    PICK_5 = 18
    PICK_6 = 19
    PICK_7 = 20


PIECE_ACTIONS = tuple(action for action in Action if action <= Action.HOLD)


def pack_key(tick: int, action: int, pressed: bool) -> Key:
    return tick << TICK_SHIFT | action << 1 | pressed


def unpack_key(key: Key) -> tuple[int, int, bool]:
    """Return (tick, action, pressed)."""
    return key >> TICK_SHIFT, key >> 1 & 31, key & 1 == 1


def first_key_after(tick: int) -> Key:
    """Return the lowest key of any later tick, for cutting a list of keys with `bisect`."""
    return tick + 1 << TICK_SHIFT
