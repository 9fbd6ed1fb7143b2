"""What a lock sets off: a trail, a flash, a burst, call-outs and the attack's flight.

Each draws from a `Locked` event and its age alone, and is brief and see-through over the stack.
"""

import math

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Point, Rect
from client.draw.layout import Board
from client.draw.theme import Color, faded
from client.draw.tiles import wash
from shared.engine.events import MINI_SPIN, Locked
from shared.engine.garbage import READY_AFTER_MS
from shared.engine.grid import Cell

TRAIL_MS = 170
FLASH_MS = 150
BURST_MS = 340
FLIGHT_MS = READY_AFTER_MS
CALLOUT_MS = 1500
CALLOUT_FADE_MS = 250
SPARKS = 12
TAIL = 7

CLEAR_NAMES = ("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD", "QUINT")
SPIN_COLOR: Color = (208, 124, 255, 255)


def trail(
    canvas: Canvas, board: Board, cells: list[Cell], rows: int, color: Color, age_ms: float
) -> None:
    """Draw the streak that a hard drop leaves above `cells`."""
    left = 1 - age_ms / TRAIL_MS
    if left > 0:
        tops = dict(sorted(cells))
        for x, y in tops.items():
            streak = board.area(x, y + 1, 1, min(rows, 9) * (0.4 + 0.6 * left))
            canvas.rect(streak, faded(color, 0), fade_to=faded(color, 0.4 * left))


def flash(canvas: Canvas, board: Board, cells: list[Cell], age_ms: float) -> None:
    left = 1 - age_ms / FLASH_MS
    if left > 0:
        light = faded(theme.WHITE, 0.6 * left)
        canvas.add(wash, board.lattice, tuple(cells), light)


def rise(canvas: Canvas, board: Board, rows: int, age_ms: float) -> None:
    """Tint garbage that has just come in."""
    left = 1 - age_ms / BURST_MS
    if left > 0:
        area = board.area(0, 0, board.well.width / board.cell, rows)
        canvas.rect(area, faded(theme.DANGER, 0.45 * left))


def burst(canvas: Canvas, board: Board, locked: Locked, color: Color, age_ms: float) -> None:
    """Draw each cleared row as a bar of light that narrows to nothing, and throw sparks."""
    left = 1 - age_ms / BURST_MS
    if left <= 0:
        return
    columns = board.well.width / board.cell
    for y in locked.rows:
        bar = board.area(0, y, columns).inset(0, board.cell * (1 - left**3) / 2)
        canvas.rect(bar, faded(theme.WHITE, 0.85 * left))
    middle = sum(locked.rows) / len(locked.rows) + 0.5
    flown, size = 1 - left**2, 0.3 * left + 0.06
    for spark in range(SPARKS):
        # Steps of the golden angle scatter evenly with no dice.
        angle = 2.4 * (spark + locked.at)
        x = (spark + 0.3) / SPARKS * columns + 0.6 * math.cos(angle) * flown
        height = middle + (1 + len(locked.rows) / 2) * math.sin(angle) * flown
        canvas.rect(board.area(x, max(0, height), size, size), faded(color, 2 * left), 2)


def flight(
    canvas: Canvas, source: Board, target: Board, locked: Locked, color: Color, age_ms: float
) -> None:
    """Draw an attack arcing from its cleared rows to the foot of the other player's meter."""
    if age_ms >= FLIGHT_MS:
        return
    start = (source.well.center_x, source.area(0, locked.rows[0]).center_y)
    end = (target.meter.center_x, target.meter.bottom - target.cell)
    size = source.unit * min(1.1, 0.5 + 0.1 * locked.sent)
    for behind in range(TAIL, -1, -1):
        share = age_ms / FLIGHT_MS - 0.022 * behind
        if share >= 0:
            left = 1 - behind / (TAIL + 1)
            spot = Rect(*_along_arc(start, end, 5 * source.unit, share), 0, 0)
            shade = faded(color, left) if behind else theme.WHITE
            canvas.rect(spot.centered(size * left, size * left), shade, size)


def _along_arc(start: Point, end: Point, height: float, share: float) -> Point:
    lift = 4 * height * share * (1 - share)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share - lift


def callout_lines(locked: Locked, piece_name: str) -> list[tuple[str, Color]]:
    """Return what is worth saying about a lock."""
    lines = []
    if locked.spin:
        lines += [("MINI", SPIN_COLOR)] * (locked.spin == MINI_SPIN)
        lines.append((f"{piece_name}-SPIN", SPIN_COLOR))
    if locked.rows:
        lines.append((CLEAR_NAMES[len(locked.rows)], theme.ACCENT if locked.attack else theme.TEXT))
    if locked.back_to_back:
        lines.append((f"B2B ×{locked.back_to_back}", theme.WARNING))  # noqa: RUF001
    if locked.combo:
        lines.append((f"COMBO {locked.combo}", theme.GOOD))
    if locked.attack:
        lines.append((f"+{locked.attack}", theme.DANGER))
    return lines


def callouts(
    canvas: Canvas, board: Board, locked: Locked, piece_name: str, age_ms: float, still: bool
) -> None:
    """Name a clear beside the well; a perfect one, inside the well that it emptied."""
    opacity = 1 if still else (CALLOUT_MS - age_ms) / CALLOUT_FADE_MS
    slide = 0 if still else max(0, 1 - age_ms / FLASH_MS) ** 2 * board.unit * 0.4
    side, size = board.left, round(board.unit * 0.72)
    for row, (text, color) in enumerate(callout_lines(locked, piece_name)):
        y = side.y + (5.2 + 1.05 * row) * board.unit
        shade = faded(color, opacity)
        canvas.text(
            text,
            side.right - slide,
            y,
            size,
            shade,
            align="right",
            bold=True,
            max_width=side.width + 0.3 * board.unit,
        )
    if locked.perfect:
        for row, word in enumerate(("PERFECT", "CLEAR")):
            y = board.well.center_y + (1.6 * row - 2) * board.unit
            shade = faded(theme.WARNING, opacity)
            canvas.text(
                word, board.well.center_x, y, board.banner_size, shade, align="center", bold=True
            )
