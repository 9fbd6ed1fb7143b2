"""What stands around a well: hold, previews, figures, the name plate and the round score."""

from collections.abc import Sequence
from functools import lru_cache

from client.draw import theme, tiles
from client.draw.canvas import Align, Canvas
from client.draw.geometry import Point, Rect
from client.draw.layout import Board
from client.draw.mesh import Mesh
from client.draw.theme import Color
from client.draw.tiles import Lattice, Paint, Style
from client.play.rates import rates_of
from client.play.view import View
from shared.engine.grid import Cell, Grid
from shared.engine.locking import goal_lines
from shared.engine.randomizer import Deal, colour_of, piece_of
from shared.engine.well import Well
from shared.text import default_name, duration_text

RATE_STEP_MS = 250
"""Live rates follow the clock in steps, so that they can be read."""

# In the board's units.
HEADER = 1.0
SLOT = 2.3
TALL_SLOT = 3.7
MAX_QUEUE = 12
FIGURE = 1.85

Figure = tuple[str, str]


def name_of(view: View, seat: int) -> str:
    return view.setup.players[seat].name or default_name(seat)


def draw_queue(canvas: Canvas, board: Board, well: Well, style: Style, color: Color) -> None:
    """Draw the held piece and the previews, each in a tray."""
    dealing = well.rules.dealing
    # With one preview there is room for it to stand upright.
    slot = min(SLOT, MAX_QUEUE / dealing.previews) if dealing.previews > 1 else TALL_SLOT
    if dealing.hold:
        paint = style.spent if well.hold_used else style.preview
        canvas.group(_draw_tray, board, board.left, "HOLD", 1, slot, style, color)
        canvas.group(_draw_deals, board, board.left, slot, well.grid, (well.held,), paint)
    if dealing.previews:
        canvas.group(_draw_tray, board, board.right, "NEXT", dealing.previews, slot, style, color)
        canvas.group(_draw_deals, board, board.right, slot, well.grid, well.previews, style.preview)


def _draw_tray(
    canvas: Canvas,
    board: Board,
    side: Rect,
    title: str,
    slots: int,
    slot: float,
    style: Style,
    color: Color,
) -> None:
    unit = board.unit
    inside = Rect(side.x, side.y + HEADER * unit, side.width, (slot * slots + 0.4) * unit)
    frame = side._replace(height=inside.bottom - side.y)
    canvas.rect(frame, color, 6, fade_to=theme.RAISED)
    canvas.rect(inside.inset(2), style.preview_well, 4)
    y = side.y + HEADER * unit / 2 + 1
    canvas.text(
        title, side.center_x, y, board.label_size, theme.BACKGROUND, align="center", bold=True
    )


def _draw_deals(
    canvas: Canvas,
    board: Board,
    side: Rect,
    slot: float,
    grid: Grid,
    deals: tuple[Deal, ...],
    paint: Paint,
) -> None:
    for index, deal in enumerate(deals):
        if deal:
            y = side.y + (HEADER + 0.2 + index * slot) * board.unit
            place = Rect(side.x, y, side.width, slot * board.unit)
            cells = grid.shapes[piece_of(deal)].cells
            canvas.add(_centered_piece, place, canvas.scale, cells, colour_of(deal), paint)


@lru_cache(maxsize=128)
def _centered_piece(
    place: Rect, scale: float, cells: tuple[Cell, ...], colour: int, paint: Paint
) -> Mesh:
    columns, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
    size = min(place.width / (max(columns, 4) + 0.8), place.height / (rows + 0.4))
    cell = max(1, int(size * scale))
    left = round(place.center_x * scale - columns * cell / 2)
    bottom = round(place.center_y * scale + rows * cell / 2)
    return tiles.piece(Lattice(left, bottom, cell), cells, colour, paint)


def draw_figures(canvas: Canvas, board: Board, well: Well, over: bool) -> None:
    goal = goal_lines(well.setup)
    progress = [
        ("SCORE", f"{well.shown_score:,}"),
        ("LEVEL", str(well.level)),
        ("LINES", f"{well.lines}/{goal}" if goal else str(well.shown_lines)),
    ]
    columns: dict[Align, list[Figure]] = {"right": _pace(well, over), "left": progress}
    for align, figures in columns.items():
        for row, (label, value) in enumerate(reversed(figures)):
            canvas.group(_draw_label, board, align, row, label)
            canvas.group(_draw_value, board, align, row, value)


def _pace(well: Well, over: bool) -> list[Figure]:
    steady_ms = max(1000, well.played_ms // RATE_STEP_MS * RATE_STEP_MS)
    played_ms = well.played_ms if over else steady_ms
    rates = rates_of(well.pieces, well.attack, well.garbage_cleared, played_ms)
    figures = [("PPS", f"{rates.pps:.2f}"), ("APM", f"{rates.apm:.1f}")]
    if well.player.handicap_percent != 100:
        figures.insert(0, ("HANDICAP", f"{well.player.handicap_percent}%"))
    if well.setup.mode == "versus":
        return [*figures, ("VS", f"{rates.vs:.1f}")]
    if well.setup.mode == "ultra":
        return [
            *figures,
            ("TIME LEFT", duration_text(well.rules.solo.ultra_ms - well.played_ms + 999)),
        ]
    tenths = f".{well.played_ms // 100 % 10}" if well.setup.mode == "sprint" else ""
    return [*figures, ("TIME", duration_text(well.played_ms) + tenths)]


def _figure_place(board: Board, align: Align, row: int) -> Point:
    """Return where a figure's value goes. Rows count up from the floor."""
    x = board.left.right - 4 if align == "right" else board.right.x + 4
    return x, board.well.bottom - (0.5 + row * FIGURE) * board.unit


def _draw_label(canvas: Canvas, board: Board, align: Align, row: int, label: str) -> None:
    x, y = _figure_place(board, align, row)
    canvas.text(
        label, x, y - 0.8 * board.unit, board.label_size, theme.MUTED, align=align, bold=True
    )


def _draw_value(canvas: Canvas, board: Board, align: Align, row: int, value: str) -> None:
    x, y = _figure_place(board, align, row)
    size = board.value_size if len(value) <= 7 else board.label_size
    canvas.text(value, x, y, size, align=align, bold=True, max_width=board.left.width)


def draw_name(canvas: Canvas, board: Board, name: str, caption: str, color: Color) -> None:
    footer, unit = board.footer, board.unit
    x, width = footer.center_x, footer.width + 2 * board.left.width
    y = footer.y + 0.85 * unit
    canvas.text(name, x, y, board.value_size, color, align="center", bold=True, max_width=width)
    y += 0.9 * unit
    canvas.text(caption, x, y, board.label_size, theme.MUTED, align="center", max_width=width)


def draw_score(canvas: Canvas, boards: Sequence[Board], view: View) -> None:
    """Draw the rounds won and the round's clock, above the space between two wells."""
    unit, size = boards[0].unit, boards[0].banner_size
    x, y = (boards[0].right.right + boards[1].left.x) / 2, boards[0].left.y - 1.75 * unit
    wins = view.standing.wins
    left, right = str(wins[view.left_seat]), str(wins[1 - view.left_seat])
    canvas.text(left, x - 0.6 * unit, y, size, theme.SEATS[0], align="right", bold=True)
    canvas.rect(Rect(x, y, 0, 0).centered(0.45 * unit, 0.12 * unit), theme.FAINT)
    canvas.text(right, x + 0.6 * unit, y, size, theme.SEATS[1], bold=True)
    terms = (
        f"FIRST TO {view.setup.first_to}  ·  {duration_text(view.wells[view.left_seat].played_ms)}"
    )
    canvas.text(
        terms, x, y + 1.1 * unit, boards[0].label_size, theme.MUTED, align="center", bold=True
    )
