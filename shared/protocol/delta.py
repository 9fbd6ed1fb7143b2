"""The difference between two states of a well: the fields and the rows that changed."""

from itertools import compress
from operator import is_not
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from shared.engine.events import FULL_SPIN, NO_SPIN, Locked
from shared.engine.grid import GARBAGE_COLOUR, PAINT_BITS
from shared.engine.randomizer import colour_of, piece_of
from shared.engine.well import LOSS_CAUSES, NO_PIECE, Well
from shared.protocol.errors import PeerError

_FIELDS = Well.__struct_fields__
_FIRST_NUMBER = _FIELDS.index("at")
_PAINT, _INCOMING, _QUEUE = map(_FIELDS.index, ("paint", "incoming", "queue"))
_INDEXES = tuple(range(len(_FIELDS)))
# Every field from `at` on is a number. On the wire, each goes by its place in this list.
NUMBERS = _FIELDS[_FIRST_NUMBER:]

_Count = Annotated[int, Meta(ge=-1, lt=2**32)]


class Patch(Struct, array_like=True, forbid_unknown_fields=True, gc=False):
    numbers: list[int | bool]  # A place and its new value, then the next place, and so on.
    rows: tuple[Annotated[int, Meta(ge=0, lt=60)], bytes] | None = None  # From this y up.
    incoming: tuple[tuple[_Count, _Count, _Count], ...] | None = None
    queue: tuple[_Count, ...] | None = None


class Baseline:
    """What the other end knows of one well."""

    __slots__ = ("_values",)

    def __init__(self, well: Well) -> None:
        self._values = astuple(well)

    def catch_up(self, well: Well) -> Patch:
        """Return the patch that brings the other end up to `well`, and count it as sent."""
        old, new, patch = self._values, astuple(well), Patch([])
        self._values = new
        # Most fields are still the very same object, and that test is the quickest.
        for index in compress(_INDEXES, map(is_not, old, new)):
            if old[index] == new[index]:
                continue
            if index >= _FIRST_NUMBER:
                patch.numbers += (index - _FIRST_NUMBER, new[index])
            elif index == _PAINT:
                patch.rows = _changed_rows(old[index], well.paint, well.grid.stride * PAINT_BITS)
            elif index == _INCOMING:
                patch.incoming = well.incoming
            elif index == _QUEUE:
                patch.queue = well.queue
        return patch


def apply(well: Well, patch: Patch) -> None:
    """Change `well` in place. Raises PeerError if no real well could result."""
    places, values = patch.numbers[::2], patch.numbers[1::2]
    if len(places) != len(values) or not all(0 <= place < len(NUMBERS) for place in places):
        raise PeerError("a delta names a field that a well does not have")
    for place, value in zip(places, values, strict=True):
        setattr(well, NUMBERS[place], value)
    if patch.rows is not None:
        row_bits = well.grid.stride * PAINT_BITS
        y, data = patch.rows
        start, size = (y + 1) * row_bits, len(data) * 8 // row_bits * row_bits
        kept = well.paint & ~((1 << size) - 1 << start)
        well.paint = kept | int.from_bytes(data, "little") << start
        well.solid = well.grid.solid_of(well.paint)
    if patch.incoming is not None:
        well.incoming = patch.incoming
    if patch.queue is not None:
        well.queue = patch.queue
    if not _is_possible(well):
        raise PeerError("a delta describes an impossible well")


def check_lock(well: Well, locked: Locked) -> None:
    """Raise PeerError unless the lock could have happened in `well`."""
    grid = well.grid
    heights = (locked.dropped, len(locked.rows), *locked.rows)
    if not (
        0 <= locked.piece < len(grid.shapes)
        and 0 <= locked.at < len(grid.below)
        and 0 < locked.colour < GARBAGE_COLOUR
        and 0 <= locked.risen <= well.rules.versus.garbage_rows_per_lock
        and NO_SPIN <= locked.spin <= FULL_SPIN
        and all(0 <= height <= grid.height for height in heights)
    ):
        raise PeerError("a delta describes an impossible lock")


def _changed_rows(old: int, new: int, row_bits: int) -> tuple[int, bytes]:
    """Return the one run of rows that covers every change."""
    changes = old ^ new
    first = ((changes & -changes).bit_length() - 1) // row_bits
    size = ((changes.bit_length() - 1) // row_bits + 1 - first) * row_bits
    run = new >> first * row_bits & (1 << size) - 1
    return first - 1, run.to_bytes((size + 7) // 8, "little")


def _is_possible(well: Well) -> bool:
    """Check what drawing and prediction use as an index, a shift or a bound."""
    grid = well.grid
    deals = (*well.queue, *filter(None, (well.deal, well.held)))
    return (
        all(piece_of(deal) < len(grid.shapes) for deal in deals)
        and all(0 < colour_of(deal) < GARBAGE_COLOUR for deal in deals)
        and 0 <= well.taken < len(well.queue)
        and 0 <= well.at < len(grid.below)
        and NO_PIECE <= well.piece < len(grid.shapes)
        and (well.piece == NO_PIECE or not grid.masks[well.piece] << well.at & well.solid)
        and well.paint.bit_length() <= len(grid.below) * PAINT_BITS
        and 0 <= well.fate <= max(LOSS_CAUSES)
        and abs(well.direction) <= 1
        and well.fall_ms >= (not well.rules.movement.lock_ms)
        and min(well.combo, well.chain, well.level, well.fall_at, well.pace_at) >= 0
    )
