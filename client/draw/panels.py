"""What stands around a well: hold, previews, figures, the name plate and the round score."""

from collections.abc import Sequence

from client.draw import theme, tiles
from client.draw.canvas import Align, Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.mesh import Mesh
from client.draw.theme import Color
from client.draw.tiles import Lattice, Paint, Style
from client.play.view import View
from shared.engine.grid import Cell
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
FIGURE = 1.85

Figure = tuple[str, str]


def name_of(view: View, seat: int) -> str:
    return view.setup.players[seat].name or default_name(seat)


def draw_queue(canvas: Canvas, board: Board, well: Well, style: Style, color: Color) -> None:
    """Draw the held piece and the previews, each in a tray."""
    dealing, unit = well.rules.dealing, board.unit
    # With one preview there is room for it to stand upright.
    slot = unit * (SLOT if dealing.previews > 1 else TALL_SLOT)

    def tray(side: Rect, title: str, deals: Sequence[Deal], paint: Paint) -> None:
        inside = Rect(side.x, side.y + HEADER * unit, side.width, slot * len(deals) + 0.4 * unit)
        frame = side._replace(height=inside.bottom - side.y)
        canvas.rect(frame, theme.mixed(theme.RAISED, color, 0.22), 6, fade_to=theme.RAISED)
        canvas.rect(inside.inset(2), style.preview_well, 4)
        y = side.y + HEADER * unit / 2 + 1
        canvas.text(title, side.center_x, y, board.label_size, align="center", bold=True)
        for index, deal in enumerate(deals):
            if deal:
                place = Rect(inside.x, inside.y + 0.2 * unit + index * slot, inside.width, slot)
                cells = well.grid.shapes[piece_of(deal)].cells
                canvas.add(_centered_piece, place, canvas.scale, cells, colour_of(deal), paint)

    if dealing.hold:
        tray(board.left, "HOLD", [well.held], style.spent if well.hold_used else style.preview)
    if dealing.previews:
        tray(board.right, "NEXT", well.previews, style.preview)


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
    _draw_column(canvas, board, board.left.right - 2, "right", _pace(well, over))
    _draw_column(canvas, board, board.right.x + 4, "left", progress)


def _pace(well: Well, over: bool) -> list[Figure]:
    played_ms = well.played_ms if over else well.played_ms // RATE_STEP_MS * RATE_STEP_MS
    seconds = max(1, played_ms / 1000)
    figures = [
        ("PPS", f"{well.pieces / seconds:.2f}"),
        ("APM", f"{60 * well.attack / seconds:.1f}"),
    ]
    if well.player.handicap_percent != 100:
        figures.insert(0, ("HANDICAP", f"{well.player.handicap_percent}%"))
    if well.setup.mode == "versus":
        return [*figures, ("VS", f"{100 * (well.attack + well.garbage_cleared) / seconds:.1f}")]
    if well.setup.mode == "ultra":
        return [
            *figures,
            ("TIME LEFT", duration_text(well.rules.solo.ultra_ms - well.played_ms + 999)),
        ]
    return [*figures, ("TIME", duration_text(well.played_ms))]


def _draw_column(
    canvas: Canvas, board: Board, x: float, align: Align, figures: list[Figure]
) -> None:
    unit, width = board.unit, board.left.width
    top = board.well.bottom - (len(figures) * FIGURE - 0.55) * unit
    for index, (label, value) in enumerate(figures):
        y = top + index * FIGURE * unit
        canvas.text(label, x, y, board.label_size, theme.MUTED, align=align, bold=True)
        size = board.value_size if len(value) <= 7 else board.label_size
        canvas.text(value, x, y + 0.8 * unit, size, align=align, bold=True, max_width=width)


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
    x, y = (boards[0].right.right + boards[1].left.x) / 2, boards[0].well.y - 1.75 * unit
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
