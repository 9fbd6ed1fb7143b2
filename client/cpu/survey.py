"""Measures a stack: the numbers that the CPU's weights multiply."""

from client.cpu.placements import Finder
from shared.engine.grid import Grid
from shared.engine.locking import rows_in, without_rows
from shared.engine.scoring import QUAD

FEATURES = (
    "cells",
    "height",
    "holes",  # Empty cells with anything above them.
    "roofs",  # Those with a block right above them.
    "eaves",  # Those that are open from the side.
    "holed_rows",
    "cover",  # Blocks up to four rows above a hole.
    "row_changes",  # Between filled and empty, along the rows.
    "steps",  # Height differences between columns, leaving out the shaft.
    "steps_over_1",
    "steps_over_2",
    "pits",  # Cells in other gaps one column wide.
    "pits_over_2",
    "chequer",  # How unevenly the stack covers a chessboard.
    "shaft_depth",  # The shaft is the lowest column, kept open for quads.
    "ready_rows",  # Up to four that lack only the shaft.
    "spare_rows",  # Any more of them.
    "quad_ready",
    "shaft_at_wall",
    "shaft_by_wall",
    "notches",  # Slots that lack only their overhang.
    "empty_slots",  # Slots for a spin, by the lines that it would clear.
    "single_slots",
    "double_slots",
    "triple_slots",
)

# "#" is a block, "^" is open to the sky, "." is empty and "T" is where the piece goes. The "#" of
# the top row is the overhang. Each also counts mirrored.
_SLOTS = ("#^^/TTT/#T#", "#^^/..^/T# /TT /T  ")
_MOST_SLOTS = 2


class _Slot:
    """A picture as masks, which count from `reach` bits before the cell under its overhang."""

    def __init__(self, picture: str, side: int, grid: Grid) -> None:
        rows = picture.split("/")
        self.reach = len(rows) * grid.stride

        def mask(marks: str) -> int:
            return sum(
                1 << self.reach + side * x + (1 - down) * grid.stride
                for down, row in enumerate(rows)
                for x, mark in enumerate(row)
                if mark in marks
            )

        self.drawn, self.blocks, self.sky, self.piece = (
            mask("#^.T"),
            mask("#"),
            mask("^"),
            mask("T"),
        )


class Surveyor:
    def __init__(self, finder: Finder, seeks_slots: bool) -> None:
        self._grid = grid = finder.grid
        self._shadow = finder.shadow
        self._slots = {
            side: [_Slot(picture, side, grid) for picture in _SLOTS if seeks_slots]
            for side in (1, -1)
        }
        columns = [grid.row_starts << x for x in range(grid.width)]
        self._columns = [0] * grid.wall + columns
        self._pairs = grid.inside ^ columns[-1]  # Cells with another to their right.
        self._sides = columns[0] >> 1 | columns[-1] << 1
        cells = [(x, y) for x in range(grid.width) for y in range(grid.height)]
        self._black = sum(1 << grid.bit(x, y) for x, y in cells if (x + y) % 2)

    def measure(self, stack: int) -> tuple[int, ...]:
        """Return the `FEATURES` of a stack, as it will be once its ready slots are used."""
        grid = self._grid
        stride, inside, starts, carries = (
            grid.stride,
            grid.inside,
            grid.row_starts,
            grid.row_carries,
        )
        slots = [0, 0, 0, 0]
        for used in range(_MOST_SLOTS + 1):
            shadow = self._shadow(stack) & inside
            holes, sky = shadow ^ stack, shadow ^ inside
            roofs = holes & stack >> stride
            eaves = roofs and roofs & (sky << 1 | sky >> 1)
            if (
                not eaves
                or used == _MOST_SLOTS
                or not (filled := self._fill_slot(stack, sky, eaves))
            ):
                break
            full = filled + starts & carries
            slots[min(full.bit_count(), 3)] += 1
            if full.bit_count() < 2:
                break
            stack = without_rows(filled, rows_in(grid, full), stride)

        rows = stack.bit_length() // stride
        under_top = (1 << (rows + 1) * stride + 1) - 1
        sides = self._sides & under_top
        lowest = (sky & -sky).bit_length() - 1
        shaft_x = lowest % stride
        shaft = self._columns[shaft_x] & sky & under_top
        walled = shadow | sides
        gaps = sky & walled << 1 & walled >> 1
        pits, shaft_gap = gaps & ~shaft, gaps & shaft
        level = shadow | shaft_gap
        steps = (level ^ level >> 1) & self._pairs
        high_steps = steps & steps >> stride
        ready = (((stack | shaft) + starts & carries) >> lowest + stride).bit_count()
        over = holes << stride
        over |= over << stride
        lined = stack | sides
        from_wall = min(shaft_x - grid.wall, stride - 1 - shaft_x)
        cells = stack.bit_count()
        return (
            cells,
            rows,
            holes.bit_count(),
            roofs.bit_count(),
            eaves.bit_count(),
            (holes + inside & carries).bit_count(),
            ((over | over << 2 * stride) & stack).bit_count(),
            ((lined ^ lined >> 1) & (inside | inside >> 1)).bit_count() - 2 * rows,
            steps.bit_count(),
            high_steps.bit_count(),
            (high_steps & steps >> 2 * stride).bit_count(),
            pits.bit_count(),
            (pits & pits >> 2 * stride).bit_count(),
            abs(2 * (stack & self._black).bit_count() - cells),
            shaft_gap.bit_count(),
            ready if ready < QUAD else QUAD,
            ready - QUAD if ready > QUAD else 0,
            ready >= QUAD,
            from_wall == 0,
            from_wall == 1,
            (shaft_gap & (sky << 1 & sky >> 1) >> stride).bit_count(),
            *slots,
        )

    def _fill_slot(self, stack: int, sky: int, eaves: int) -> int:
        """Return the stack with a piece in its highest slot, or 0 if it has none."""
        solid = stack | self._grid.walls
        while eaves:
            eave = eaves.bit_length() - 1
            eaves ^= 1 << eave
            for slot in self._slots[1 if sky >> eave + 1 & 1 else -1]:
                reach = slot.reach
                if (
                    solid << reach >> eave & slot.drawn == slot.blocks
                    and sky << reach >> eave & slot.sky == slot.sky
                    and (piece := slot.piece << eave >> reach) & self._grid.inside == piece
                ):
                    return stack | piece
        return 0
