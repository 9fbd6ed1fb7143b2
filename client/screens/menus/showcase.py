"""Still pictures for the menus: the title, and a well in mid-game under a rule set's look."""

from functools import lru_cache

from client.draw import layout, theme, tiles
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.well import WellPainter
from client.storage.settings import Settings
from shared.engine.moves import shift, spawn, step_down
from shared.engine.randomizer import deal_of
from shared.engine.round import new_well
from shared.engine.rules import Rules
from shared.engine.setup import Player, Position, Setup
from shared.engine.well import Well

ASIDE_PAGE_WIDTH = 960
_ASIDE_WIDTH = 290
_ASIDE_GAP = 30

# Rows from the top, in the engine's colour numbers.
_TITLE = (
    "10103330770055502020444",
    "10103000707050002020400",
    "10103300770055502020444",
    "10103000707000502020004",
    "01003330707055502220444",
)
_STACKS = (
    (
        "0000000010",
        "4400000010",
        "4400007010",
        "5500027710",
        "3552227440",
        "3331111440",
        "fffffffff0",
    ),
    (
        "0000000001",
        "0000000001",
        "0200000051",
        "0200000551",
        "0220000544",
        "0440000344",
        "0441111333",
        "0fffffffff",
        "0fffffffff",
        "fffff0ffff",
    ),
)


def draw_title(canvas: Canvas, rect: Rect, rules: Rules) -> None:
    """Draw the game's name in cells, as wide as `rect` and from its top."""
    columns = len(_TITLE[0])
    cell = max(1, int(rect.width * canvas.scale / columns))
    left = round(rect.center_x * canvas.scale - columns * cell / 2)
    lattice = tiles.Lattice(left, round(rect.y * canvas.scale) + len(_TITLE) * cell, cell)
    for y, digits in enumerate(reversed(_TITLE)):
        canvas.add(tiles.row, lattice, y, digits, tiles.style_for(rules.look, False).settled)
    middle = lattice.bottom / canvas.scale + 30
    for letter, place in zip("TETRIS", rect.inset(rect.width / 5, 0).columns(6), strict=True):
        canvas.text(letter, place.center_x, middle, theme.HEADING, align="center", bold=True)


def split_aside(rect: Rect) -> tuple[Rect, Rect]:
    """Return the room for a page's form, and for the picture at its right."""
    form = rect._replace(width=rect.width - _ASIDE_WIDTH - _ASIDE_GAP)
    return form, Rect(rect.right - _ASIDE_WIDTH, rect.y, _ASIDE_WIDTH, rect.height)


def draw_sample(
    canvas: Canvas, rect: Rect, rules: Rules, settings: Settings, seat: int = 0
) -> None:
    """Draw a well as large as fits at the top of `rect`, as these settings show it."""
    columns, rows = rules.well.width, rules.well.visible
    cell = max(1, int(min(rect.width / (columns + 1), rect.height / rows) * canvas.scale))
    left = round(rect.center_x * canvas.scale - (columns - layout.METER) * cell / 2)
    lattice = tiles.Lattice(left, round(rect.y * canvas.scale) + rows * cell, cell)
    unit = cell / canvas.scale
    well = Rect(
        left / canvas.scale,
        lattice.bottom / canvas.scale - rows * unit,
        columns * unit,
        rows * unit,
    )
    meter = well._replace(x=well.x - layout.METER * unit, width=(layout.METER - layout.GAP) * unit)
    # There are no panels beside it or below it.
    board = layout.Board(lattice, unit, unit, rows, well, meter, left=well, right=well, footer=well)
    WellPainter().draw(canvas, board, _sample(rules, seat), settings, theme.SEATS[seat], ())


@lru_cache(maxsize=8)
def _sample(rules: Rules, seat: int) -> Well:
    width, visible = rules.well.width, rules.well.visible
    rows = tuple((row[:-1] * 3)[: width - 1] + row[-1] for row in reversed(_STACKS[seat]))
    queue = (deal_of((6, 0)[seat] % len(rules.pieces)),)
    position = Position(rows[: visible // 2], queue, incoming=(4,) * seat)
    well = new_well(Setup(rules, "practice", 0, (Player(),), positions=(position,)))
    spawn(well)
    if not well.fate:
        shift(well, seat - 1)
        for _ in range(visible // 4):
            step_down(well)
    return well
