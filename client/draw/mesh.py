"""Turns boxes, lines and cells into triangles, in whole framebuffer pixels."""

import math
import struct
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from client.draw.geometry import Point
from client.draw.shaders import Shader
from client.draw.theme import Color

Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

Form = tuple[float, float, float, float]
"""Four numbers whose meaning each shader gives."""

VERTEX = struct.Struct("4f4B4f")
"""Position, the shader's local coordinates, colour and form."""
_STYLE = struct.Struct("4B4f")
_QUAD = struct.Struct(f"4f{_STYLE.size}s" * 6)
FILLED = 1e6
"""A stroke so wide that it leaves no hole."""


class Run(NamedTuple):
    """Triangles that one draw call can take."""

    shader: Shader
    texture: int
    vertices: bytes


class Mesh:
    """One drawn element. It is equal only to itself, which makes frames cheap to compare."""

    __slots__ = ("bounds", "runs")

    def __init__(self, bounds: Bounds, runs: Iterable[Run]) -> None:
        self.bounds = bounds
        self.runs = tuple(runs)


def quad(
    bounds: tuple[float, float, float, float],
    local: tuple[float, float, float, float],
    color: Color,
    form: Form,
    bottom_color: Color | None = None,
) -> bytes:
    """Return two triangles over `bounds`, across which the shader sees `local`."""
    left, top, right, bottom = bounds
    u0, v0, u1, v1 = local
    high = low = _STYLE.pack(*color, *form)
    if bottom_color:
        low = _STYLE.pack(*bottom_color, *form)
    return _QUAD.pack(
        left, top, u0, v0, high,
        right, top, u1, v0, high,
        left, bottom, u0, v1, low,
        left, bottom, u0, v1, low,
        right, top, u1, v0, high,
        right, bottom, u1, v1, low,
    )  # fmt: skip


def flat(bounds: Bounds, color: Color) -> bytes:
    """Return a box for the flat shader."""
    return quad(bounds, (0, 0, 0, 0), color, (0, 0, 0, 0))


def box(
    bounds: Bounds,
    color: Color,
    radius: float = 0,
    stroke: float = FILLED,
    bottom_color: Color | None = None,
) -> bytes:
    """Return a rounded box, or only its rim if `stroke` is given."""
    left, top, right, bottom = bounds
    half_x, half_y = (right - left) / 2, (bottom - top) / 2
    radius = min(radius, half_x, half_y)
    form = (half_x, half_y, radius, stroke)
    rim = math.ceil(max(radius, stroke))
    if rim >= min(half_x, half_y):
        return quad(bounds, (-half_x, -half_y, half_x, half_y), color, form, bottom_color)
    # Software rendering pays for every pixel, so an outline leaves its hollow uncovered.
    sides = (
        (left, top, right, top + rim),
        (left, bottom - rim, right, bottom),
        (left, top + rim, left + rim, bottom - rim),
        (right - rim, top + rim, right, bottom - rim),
    )
    x, y = left + half_x, top + half_y
    return b"".join(
        quad(side, (side[0] - x, side[1] - y, side[2] - x, side[3] - y), color, form)
        for side in sides
    )


def polyline(points: list[Point], color: Color, width: float) -> Mesh:
    """Return a smooth line through `points`, as one round-ended bar for each step."""
    radius = width / 2
    reach = radius + 1
    vertices = []
    for (x0, y0), (x1, y1) in pairwise(points):
        half = math.hypot(x1 - x0, y1 - y0) / 2
        angle = math.atan2(y1 - y0, x1 - x0)
        cos, sin = math.cos(angle), math.sin(angle)
        form = (half + radius, radius, radius, FILLED)
        for along, across in ((-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)):
            u, v = along * (half + reach), across * reach
            x, y = (x0 + x1) / 2 + u * cos - v * sin, (y0 + y1) / 2 + u * sin + v * cos
            vertices.append(VERTEX.pack(x, y, u, v, *color, *form))
    xs, ys = zip(*points, strict=True)
    pad = math.ceil(reach) + 1
    bounds = (int(min(xs)) - pad, int(min(ys)) - pad, int(max(xs)) + pad, int(max(ys)) + pad)
    return Mesh(bounds, [Run(Shader.BOX, 0, b"".join(vertices))])


def enclosing(all_bounds: Iterable[Bounds]) -> Bounds:
    """Return the smallest bounds that hold all of these."""
    lefts, tops, rights, bottoms = zip(*all_bounds, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
