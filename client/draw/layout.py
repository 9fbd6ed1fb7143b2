"""Where each well and the panels beside it go, with every cell on whole pixels."""

from dataclasses import dataclass
from functools import lru_cache

from client.draw.geometry import Rect
from client.draw.tiles import Lattice

# In units: a unit is a cell of a well that is 20 rows tall.
WELL_HEIGHT = 20
MAX_WELL_WIDTH = 12
HEADROOM = 2.7
FOOTER = 2.3
SIDE = 3.7
METER = 0.75
GAP = 0.3
MARGIN = 0.35
MAX_SPARE = 3


@dataclass(frozen=True, eq=False)  # Equal only to itself, so it is cheap as a cache key.
class Board:
    """One player's part of the picture, in canvas units but for `lattice`."""

    lattice: Lattice
    unit: float
    cell: float
    rows_shown: int  # Counting those that fit above the well.
    well: Rect
    meter: Rect
    left: Rect
    right: Rect
    footer: Rect

    def area(self, x: float, y: float, columns: float = 1, rows: float = 1) -> Rect:
        """Return the place of some cells, given the bottom left one."""
        top = self.well.bottom - (y + rows) * self.cell
        return Rect(self.well.x + x * self.cell, top, columns * self.cell, rows * self.cell)

    @property
    def label_size(self) -> int:
        return round(max(self.unit * 0.5, min(13, self.unit * 0.65)))

    @property
    def value_size(self) -> int:
        return round(self.unit * 0.8)

    @property
    def banner_size(self) -> int:
        return round(self.unit * 1.35)


@lru_cache(maxsize=8)
def boards(rect: Rect, scale: float, columns: int, rows: int, count: int) -> tuple[Board, ...]:
    """Lay out `count` wells side by side, as large as fits in `rect`."""
    cell_units = min(WELL_HEIGHT / rows, MAX_WELL_WIDTH / columns)
    across = columns * cell_units + 2 * (SIDE + GAP + MARGIN) + METER
    unit = min(rect.width / count / across, rect.height / (HEADROOM + WELL_HEIGHT + FOOTER))
    cell_pixels = max(1, int(unit * cell_units * scale))
    cell = cell_pixels / scale
    # Beside a squat well the panels still need their full height.
    height = rows * cell if cell_units == WELL_HEIGHT / rows else WELL_HEIGHT * unit
    used = rect.centered(
        min(rect.width, count * (across + MAX_SPARE) * unit),
        (HEADROOM + FOOTER) * unit + height,
    )
    laid = []
    for slot in used.columns(count):
        left = round((slot.center_x + (METER * unit - columns * cell) / 2) * scale)
        bottom = round((slot.bottom - FOOTER * unit) * scale)
        well = Rect(left / scale, bottom / scale - rows * cell, columns * cell, rows * cell)
        meter = Rect(well.x - METER * unit, well.y, (METER - GAP) * unit, well.height)
        board = Board(
            lattice=Lattice(left, bottom, cell_pixels),
            unit=unit,
            cell=cell,
            rows_shown=int((well.bottom - rect.y) / cell + 0.3),
            well=well,
            meter=meter,
            left=Rect(meter.x - (GAP + SIDE) * unit, well.bottom - height, SIDE * unit, height),
            right=Rect(well.right + GAP * unit, well.bottom - height, SIDE * unit, height),
            footer=Rect(well.x, well.bottom, well.width, FOOTER * unit),
        )
        laid.append(board)
    return tuple(laid)
