"""What the engine reports, for sounds, effects and statistics."""

from enum import Enum, auto

from msgspec import Struct

NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)


class Cue(Enum):
    STARTED = auto()
    MOVED = auto()
    TURNED = auto()
    HELD = auto()


class Locked(Struct, array_like=True, omit_defaults=True, gc=False):
    """A piece locked, and all that followed from it."""

    piece: int
    at: int
    colour: int
    dropped: int  # Rows that a hard drop covered.
    risen: int = 0
    spin: int = NO_SPIN
    rows: tuple[int, ...] = ()  # The y of each cleared row, from the top down.
    combo: int = 0  # 0 on the first clear of a run.
    attack: int = 0
    sent: int = 0  # What was left of the attack after cancelling.
    back_to_back: int = 0  # 0 on the first clear of a chain.
    perfect: bool = False


Event = Cue | Locked
