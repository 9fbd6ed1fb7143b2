"""A rule set's geometry, compiled to bit masks.

A board is one integer. Each row takes `stride` bits, wall first and then cells from the left; a
solid floor row lies under the first. So a piece is a mask shifted to a bit index, called `at`,
moving it is an addition, and one AND tests it against walls, floor and stack together.

Colours live in a second integer, the paint, with one hex digit where the board has one bit.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from shared.engine.rules import MAX_BOX, PieceRules, Rules, cells_of

Cell = tuple[int, int]

PAINT_BITS = 4
GARBAGE_COLOUR = 15
TURN_NAMES = "0R2L"
CLOCKWISE, HALF_TURN, ANTICLOCKWISE = 1, 2, 3  # In clockwise quarters.

_CEILING_ROWS = 2 * MAX_BOX  # Thicker than any kick can jump.
# Clockwise from the top left of a 3 x 3 picture, so that turn n faces corners n and n + 1.
_CORNERS = ((0, 0), (2, 0), (2, -2), (0, -2))
_FILLED = str.maketrans("23456789abcdef", "1" * 14)


class Shape(Struct, frozen=True, gc=False):
    """One turn of one piece. Offsets count from the bottom left of the box around its cells."""

    name: str
    kind: int
    turn: int
    cells: tuple[Cell, ...]
    offsets: tuple[int, ...]
    feet: tuple[int, ...]  # The offsets that have no cell of the piece just below them.
    mask: int
    paint: int
    spawn: int
    # By clockwise quarters: the shape that a turn gives, and the steps that it tries in order.
    turns: tuple[tuple[int, tuple[int, ...]], ...]
    corners: tuple[int, ...]  # For corner spins: the front two, then the back two.


class Grid:
    """The masks for one rule set. `shapes[4 * kind + turn]` is a piece in one turn."""

    def __init__(self, rules: Rules) -> None:
        self.width, self.height = rules.well.width, rules.well.height
        self.wall = _wall_needed(rules)
        self.stride = stride = self.wall + self.width
        self.row = (1 << self.width) - 1 << self.wall
        rows = range(1, self.height + 1)
        self.inside = sum(self.row << y * stride for y in rows)
        self.walls = (1 << (1 + self.height + _CEILING_ROWS) * stride) - 1 ^ self.inside
        # Adding 1 to a full row carries out of it, into the wall of the row above.
        self.row_starts = sum(1 << y * stride + self.wall for y in rows)
        self.row_carries = sum(1 << (y + 1) * stride for y in rows)
        self.hidden_from = self.row_start(rules.well.visible)
        self.too_high_from = self.row_start(rules.well.stack_limit)
        self.below = [0] * stride  # For each bit, the bits straight under it.
        for under in range(self.row_start(self.height)):
            self.below.append(self.below[under] | 1 << under)
        self.shapes = tuple(
            self._shape(rules, kind, name, turn)
            for kind, name in enumerate(rules.pieces)
            for turn in range(4)
        )
        self.masks = tuple(shape.mask for shape in self.shapes)
        self.kinds = [
            k for k, piece in enumerate(rules.pieces.values()) for _ in range(piece.weight)
        ]

    def row_start(self, y: int) -> int:
        return (y + 1) * self.stride

    def bit(self, x: int, y: int) -> int:
        return self.row_start(y) + self.wall + x

    def cell(self, at: int) -> Cell:
        row, column = divmod(at, self.stride)
        return column - self.wall, row - 1

    def cells(self, piece: int, at: int) -> list[Cell]:
        return [self.cell(at + offset) for offset in self.shapes[piece].offsets]

    def height_of(self, solid: int) -> int:
        """Count the rows up to the top of the stack."""
        return max(0, ((solid & self.inside).bit_length() - 1) // self.stride)

    def solid_of(self, paint: int) -> int:
        return int(f"{paint:x}".translate(_FILLED), 2) | self.walls

    def rows_of(self, paint: int) -> tuple[str, ...]:
        """Spell the stack from the floor up, one hex digit a cell."""
        digits = f"{paint:x}"[::-1]
        starts = range(self.bit(0, 0), len(digits), self.stride)
        return tuple(digits[at : at + self.width].ljust(self.width, "0") for at in starts)

    def paint_of(self, rows: Iterable[str]) -> int:
        digits = "0" * self.stride + "".join("0" * self.wall + row for row in rows)
        return int(digits[::-1], 16)

    def _shape(self, rules: Rules, kind: int, name: str, turn: int) -> Shape:
        piece, stride = rules.pieces[name], self.stride
        left, bottom = _corner(piece, turn)
        cells = tuple((x - left, y - bottom) for x, y in cells_of(piece.turns[turn]))
        offsets = tuple(x + y * stride for x, y in cells)
        turns = []
        for quarters in range(4):
            new = (turn + (ANTICLOCKWISE if rules.movement.anticlockwise_only else quarters)) % 4
            steps = tuple(dx + dy * stride for dx, dy in _tries(rules, piece, turn, new))
            turns.append((4 * kind + new, steps))
        corners = _CORNERS[turn:] + _CORNERS[:turn] if piece.corner_spins else ()
        return Shape(
            name=name,
            kind=kind,
            turn=turn,
            cells=cells,
            offsets=offsets,
            feet=tuple(offset for offset in offsets if offset - stride not in offsets),
            mask=sum(1 << offset for offset in offsets),
            paint=sum(1 << offset * PAINT_BITS for offset in offsets),
            spawn=self.bit(rules.well.spawn_x + left, rules.well.spawn_y + bottom),
            turns=tuple(turns),
            corners=tuple(x - left + (y - bottom) * stride for x, y in corners),
        )


@lru_cache(maxsize=16)
def grid_for(rules: Rules) -> Grid:
    return Grid(rules)


def _corner(piece: PieceRules, turn: int) -> Cell:
    cells = cells_of(piece.turns[turn])
    return min(x for x, _ in cells), min(y for _, y in cells)


def _tries(rules: Rules, piece: PieceRules, old: int, new: int) -> list[Cell]:
    """Return how far each test of a turn moves the corner of the box around the cells."""
    tables: dict[str, tuple[tuple[int, ...], ...]] = dict(rules.kicks.get(piece.kicks, {}).items())
    kicks = tables.get(f"{TURN_NAMES[old]}>{TURN_NAMES[new]}", ())
    (old_x, old_y), (new_x, new_y) = _corner(piece, old), _corner(piece, new)
    return [(new_x - old_x + dx, new_y - old_y + dy) for dx, dy in ((0, 0), *kicks)]


def _wall_needed(rules: Rules) -> int:
    """Return the thinnest wall that no piece can straddle or be kicked clean through."""
    needed = 1
    for piece in rules.pieces.values():
        columns = [sorted({x for x, _ in cells_of(picture)}) for picture in piece.turns]
        spans = [xs[-1] - xs[0] for xs in columns]
        for new in range(4):
            needed = max(needed, spans[new] + 2 - len(columns[new]))
            for old in range(4):
                for dx, _ in _tries(rules, piece, old, new):
                    needed = max(needed, -dx - spans[new], dx - spans[old])
    return needed
