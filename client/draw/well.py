"""Draws one well: its stack, piece, ghost and garbage meter, and the effects of its last locks."""

from collections.abc import Sequence
from typing import NamedTuple

from client.draw import flourishes, stack_effects, theme, tiles
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.theme import Color, faded
from client.draw.tiles import Style
from client.storage.settings import Settings
from shared.engine import garbage
from shared.engine.events import Locked
from shared.engine.grid import Cell
from shared.engine.moves import landing
from shared.engine.well import LOSS_CAUSES, NO_PIECE, Well

DANGER_ROWS = 4
MAX_LOCKS_SHOWN = 4
HINT_COLOR: Color = (16, 176, 84, 255)  # Shows on light wells and on dark ones.


class Lock(NamedTuple):
    event: Locked
    at_ms: float


def in_danger(well: Well) -> bool:
    """Say if the stack, with the garbage on its way, comes near the top."""
    height = well.grid.height_of(well.solid) + garbage.meter(well)[1]
    return not well.fate and height > well.rules.well.visible - DANGER_ROWS


class WellPainter:
    """Remembers what one well did lately, which is all the state that effects need."""

    def __init__(self) -> None:
        self._now_ms = 0.0
        self._locks: list[Lock] = []
        self._called_out: Lock | None = None
        self._lost_at_ms: float | None = None
        self._spelled: tuple[int, Sequence[str]] = (0, ())

    def update(self, well: Well, locks: list[Locked], now_ms: float) -> bool:
        """Take the locks since the last call, and say if anything is moving."""
        self._now_ms = now_ms
        lasts_ms = max(flourishes.BURST_MS, stack_effects.clear_duration_ms(well.rules))
        self._locks += [Lock(event, now_ms) for event in locks]
        recent = self._locks[-MAX_LOCKS_SHOWN:]
        self._locks = [lock for lock in recent if now_ms - lock.at_ms < lasts_ms]
        for event in locks:
            if event.rows or event.spin:
                self._called_out = Lock(event, now_ms)
        if self._called_out and now_ms - self._called_out.at_ms >= flourishes.CALLOUT_MS:
            self._called_out = None
        if well.fate not in LOSS_CAUSES:
            self._lost_at_ms = None
        elif self._lost_at_ms is None:
            self._lost_at_ms = now_ms
        losing = self._lost_at_ms is not None and (
            now_ms - self._lost_at_ms <= stack_effects.loss_duration_ms(well.rules)
        )
        return bool(self._locks or self._called_out or losing)

    def draw(
        self,
        canvas: Canvas,
        board: Board,
        well: Well,
        settings: Settings,
        color: Color,
        hint: Sequence[Cell],
    ) -> None:
        rules = well.rules
        style = tiles.style_for(rules.look, settings.colour_blind)
        danger = in_danger(well)
        canvas.add(
            tiles.rim,
            board.lattice,
            rules.well.width,
            rules.well.visible,
            theme.DANGER if danger else color,
        )
        canvas.add(tiles.backdrop, board.lattice, rules.well.width, rules.well.visible, style)
        if danger and rules.look.flourishes:
            glow = board.well._replace(height=DANGER_ROWS * board.cell)
            canvas.rect(glow, faded(theme.DANGER, 0.3), fade_to=faded(theme.DANGER, 0))
        canvas.group(_draw_meter, board, *garbage.meter(well), rules.well.visible)
        top = board.rows_shown if rules.look.show_hidden else rules.well.visible
        self._draw_stack(canvas, board, well, style, top, settings.reduced_motion)
        if not settings.reduced_motion:
            for lock in self._locks:
                self._draw_lock(canvas, board, well, style, lock)
        if self._called_out and rules.look.flourishes:
            event, at_ms = self._called_out
            name = well.grid.shapes[event.piece].name
            age_ms = self._now_ms - at_ms
            flourishes.callouts(canvas, board, event, name, age_ms, settings.reduced_motion)
        if hint:
            canvas.add(
                tiles.silhouette, board.lattice, tuple(hint), faded(HINT_COLOR, 0.4), HINT_COLOR
            )
        if well.piece != NO_PIECE:
            _draw_piece(canvas, board, well, style, top, settings.ghost_strength / 100)

    def draw_attacks(self, canvas: Canvas, source: Board, target: Board, color: Color) -> None:
        for event, at_ms in self._locks:
            if event.sent:
                flourishes.flight(canvas, source, target, event, color, self._now_ms - at_ms)

    def _draw_stack(
        self, canvas: Canvas, board: Board, well: Well, style: Style, top: int, still: bool
    ) -> None:
        if self._spelled[0] != well.paint:
            self._spelled = (well.paint, well.rows)
        rules, rows, grey_rows = well.rules, self._spelled[1], 0.0
        if self._lost_at_ms is not None:
            age_ms = self._now_ms - self._lost_at_ms
            if rules.look.loss_effect == "fill_and_wipe" and not still:
                rows = stack_effects.filled_and_wiped(rules, rows, age_ms)
            elif rules.look.loss_effect != "none":
                done = still or age_ms >= stack_effects.loss_duration_ms(rules)
                grey_rows = top if done else age_ms / rules.look.fill_row_ms
        elif self._locks and not still:
            event, at_ms = self._locks[-1]
            if event.rows and self._now_ms - at_ms < stack_effects.clear_duration_ms(rules):
                rows = stack_effects.clearing(rules, rows, event, self._now_ms - at_ms)
        for y, digits in enumerate(rows[:top]):
            paint = style.spent if y < grey_rows else style.settled
            canvas.add(tiles.row, board.lattice, y, digits, paint)

    def _draw_lock(
        self, canvas: Canvas, board: Board, well: Well, style: Style, lock: Lock
    ) -> None:
        event, age_ms, look = lock.event, self._now_ms - lock.at_ms, well.rules.look
        color = style.settled.colors[event.colour]
        if event.rows and look.clear_effect == "burst":
            flourishes.burst(canvas, board, event, color, age_ms)
        if look.flourishes:
            cells = [(x, y + event.risen) for x, y in well.grid.cells(event.piece, event.at)]
            if event.dropped:
                flourishes.trail(canvas, board, cells, event.dropped, color, age_ms)
            if event.risen:
                flourishes.rise(canvas, board, event.risen, age_ms)
            if not event.rows:
                flourishes.flash(canvas, board, cells, age_ms)


def _draw_piece(
    canvas: Canvas, board: Board, well: Well, style: Style, top: int, ghost: float
) -> None:
    if well.rules.look.ghost and ghost:
        color = style.falling.colors[well.colour]
        cells = tuple(well.grid.cells(well.piece, landing(well)))
        edge = theme.mixed(style.well, color, min(1, 1.4 * ghost))
        canvas.add(tiles.silhouette, board.lattice, cells, faded(color, 0.36 * ghost), edge)
    if cells := tuple([cell for cell in well.piece_cells if cell[1] < top]):
        canvas.add(tiles.piece, board.lattice, cells, well.colour, style.falling)


def _draw_meter(canvas: Canvas, board: Board, ready: int, total: int, rows: int) -> None:
    """Draw a notch for each incoming line: red once it is ready to rise, amber until then."""
    meter = board.meter
    canvas.rect(meter, theme.PANEL, 3)
    for line in range(min(total, rows)):
        notch = Rect(meter.x, meter.bottom - (line + 1) * board.cell, meter.width, board.cell)
        if line < ready:
            canvas.rect(notch.inset(0, 0.5), theme.DANGER, 2)
        else:
            canvas.outline(notch.inset(0, 0.5), theme.WARNING, 2, 2)
    if total:
        y = meter.y - 0.5 * board.unit
        canvas.text(
            str(total), meter.center_x, y, board.label_size, theme.DANGER, align="center", bold=True
        )
