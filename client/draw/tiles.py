"""A well's cells as meshes, in the colours and finish that a rule set's look asks for."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from client.draw import mesh, theme
from client.draw.mesh import Bounds, Mesh, Run
from client.draw.shaders import Shader
from client.draw.theme import Color
from shared.engine.grid import GARBAGE_COLOUR, Cell
from shared.engine.rules import Look

# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
COLOUR_BLIND_PALETTE = ("#56b4e9", "#e69f00", "#2080d0", "#f0e442", "#d55e00", "#009e73", "#cc79a7")
PATTERNS = 7
WHITE_DIGIT = "w"
"""Spells a flashing cell in a row, beside the engine's hex digits."""

# The bevel's share of half a cell, and how much darker the face gets towards the bottom.
_FINISHES = {"glossy": (0.17, 0.12), "bevelled": (0.28, 0.0), "flat": (-1.0, 0.0)}
_GLOW = (0.9, 0.2, 0.11, 0.06, 0.025)


class Lattice(NamedTuple):
    """Where cell (0, 0) has its bottom left corner and how big cells are, in whole pixels."""

    left: int
    bottom: int
    cell: int

    @property
    def line(self) -> int:
        """The thickness of a grid line."""
        return max(1, self.cell // 24)

    def bounds(self, x: int, y: int, columns: int = 1, rows: int = 1) -> Bounds:
        left, bottom = self.left + x * self.cell, self.bottom - y * self.cell
        return left, bottom - rows * self.cell, left + columns * self.cell, bottom


def color_of(text: str) -> Color:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue, 255


class Paint:
    """The colour and pattern of each of the engine's colour numbers, for one use."""

    def __init__(self, look: Look, tint: str, colour_blind: bool) -> None:
        own = tint == "own"
        palette = (COLOUR_BLIND_PALETTE if colour_blind else look.palette) if own else (tint,)
        pieces = [color_of(palette[n % len(palette)]) for n in range(GARBAGE_COLOUR - 1)]
        self.colors = [theme.WHITE, *pieces, color_of(look.garbage)]
        self._patterned = colour_blind and own
        self._bevel, self._gloss = _FINISHES[look.cells]
        self._shows_grid = look.cells == "flat"
        # A clear moves every row at once, onto tiles that were mostly seen before.
        self.tile = lru_cache(maxsize=4096)(self._tile)

    def _tile(self, lattice: Lattice, x: int, y: int, colour: int) -> bytes:
        left, top, right, bottom = lattice.bounds(x, y)
        gap = lattice.line if self._shows_grid else 0
        marked = self._patterned and 0 < colour < GARBAGE_COLOUR
        pattern = (colour - 1) % PATTERNS + 1 if marked else 0
        form = (self._bevel, self._gloss, pattern, lattice.cell / 2)
        bounds = (left + gap, top + gap, right, bottom)
        return mesh.quad(bounds, (-1, -1, 1, 1), self.colors[colour], form)


class Style:
    """A look, ready to draw with."""

    def __init__(self, look: Look, colour_blind: bool) -> None:
        self.well = color_of(look.well)
        self.grid = color_of(look.grid)
        self.preview_well = color_of(look.preview_well)
        self.falling = Paint(look, look.falling, colour_blind)
        self.settled = Paint(look, look.settled, colour_blind)
        self.preview = Paint(look, look.preview, colour_blind)
        self.spent = Paint(look, "#454b5e", colour_blind)


style_for = lru_cache(maxsize=16)(Style)


def rim(lattice: Lattice, columns: int, rows: int, color: Color) -> Mesh:
    """Return the line around a well, and the glow that fades away from it."""
    left, top, right, bottom = bounds = lattice.bounds(0, 0, columns, rows)
    width, rings = 2 * lattice.line, []
    for ring, opacity in enumerate(_GLOW, 1):
        reach = ring * width
        bounds = (left - reach, top - reach, right + reach, bottom + reach)
        rings.append(mesh.box(bounds, theme.faded(color, opacity), reach, width))
    return Mesh(bounds, [Run(Shader.BOX, 0, b"".join(rings))])


def backdrop(lattice: Lattice, columns: int, rows: int, style: Style) -> Mesh:
    """Return an empty well with its grid."""
    left, top, right, bottom = bounds = lattice.bounds(0, 0, columns, rows)
    lines = [(x, top, x + lattice.line, bottom) for x in range(left, right, lattice.cell)]
    lines += [(left, y, right, y + lattice.line) for y in range(top, bottom, lattice.cell)]
    boxes = [mesh.flat(bounds, style.well), *(mesh.flat(line, style.grid) for line in lines)]
    return Mesh(bounds, [Run(Shader.FLAT, 0, b"".join(boxes))])


def row(lattice: Lattice, y: int, digits: str, paint: Paint) -> Mesh:
    """Return one row of the stack, spelled as the engine spells it."""
    tiles = [
        paint.tile(lattice, x, y, 0 if digit == WHITE_DIGIT else int(digit, 16))
        for x, digit in enumerate(digits)
        if digit != "0"
    ]
    return Mesh(lattice.bounds(0, y, len(digits)), [Run(Shader.CELL, 0, b"".join(tiles))])


def piece(lattice: Lattice, cells: tuple[Cell, ...], colour: int, paint: Paint) -> Mesh:
    tiles = b"".join([paint.tile(lattice, x, y, colour) for x, y in cells])
    return Mesh(_around(lattice, cells), [Run(Shader.CELL, 0, tiles)])


def silhouette(lattice: Lattice, cells: tuple[Cell, ...], fill: Color, edge: Color) -> Mesh:
    """Return `cells` as one flat shape with a line around it: a ghost or a hint."""
    width = max(1, round(lattice.cell / 14))
    boxes = []
    for x, y in cells:
        left, top, right, bottom = bounds = lattice.bounds(x, y)
        sides = {
            (x - 1, y): (left, top, left + width, bottom),
            (x + 1, y): (right - width, top, right, bottom),
            (x, y + 1): (left, top, right, top + width),
            (x, y - 1): (left, bottom - width, right, bottom),
        }
        boxes.append(mesh.flat(bounds, fill))
        boxes += [mesh.flat(side, edge) for beyond, side in sides.items() if beyond not in cells]
    return Mesh(_around(lattice, cells), [Run(Shader.FLAT, 0, b"".join(boxes))])


def wash(lattice: Lattice, cells: tuple[Cell, ...], color: Color) -> Mesh:
    """Return a see-through colour over `cells`."""
    boxes = b"".join([mesh.flat(lattice.bounds(x, y), color) for x, y in cells])
    return Mesh(_around(lattice, cells), [Run(Shader.FLAT, 0, boxes)])


def _around(lattice: Lattice, cells: Iterable[Cell]) -> Bounds:
    xs, ys = map(sorted, zip(*cells, strict=True))
    return lattice.bounds(xs[0], ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)
