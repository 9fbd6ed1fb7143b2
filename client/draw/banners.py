"""Words across a well: the countdown, and how its round ended."""

import math

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.theme import Color, faded
from client.play.view import View
from shared.engine.well import LOSS_CAUSES, Well

GO_MS = 400
FORFEITS = {
    "left": "Left the match",
    "stalled": "Held up the match for too long",
    "disconnected": "Did not reconnect in time",
    "quit": "Ended the game",
}


def seconds_to_start(well: Well) -> int:
    """Return the countdown's number, or 0 once play is on or where there is no countdown."""
    counted = well.setup.countdown_ms >= 1000
    return max(0, math.ceil((well.setup.countdown_ms - well.tick) / 1000)) if counted else 0


def draw_count(canvas: Canvas, area: Rect, unit: float, text: str, color: Color) -> None:
    """Draw a countdown's number on a disc in the middle of `area`."""
    disc = area.centered(4.6 * unit, 4.6 * unit)
    canvas.rect(disc, faded(theme.PANEL, 0.92), disc.width)
    canvas.outline(disc, color, disc.width, 0.14 * unit)
    size = round(unit * (2.7 if text.isdigit() else 1.35))
    canvas.text(text, disc.center_x, disc.center_y, size, color, align="center", bold=True)


def draw_banner(canvas: Canvas, board: Board, title: str, detail: str, color: Color) -> None:
    unit, size = board.unit, board.label_size + 2
    width = board.well.width - 0.6 * unit
    lines = len(canvas.wrap(detail, width, size)) if detail else 0
    band = board.well.centered(board.well.width, 2.5 * unit + lines * size * 1.4)
    canvas.rect(band, faded(theme.PANEL, 0.95))
    for y in (band.y, band.bottom - 2):
        canvas.rect(Rect(band.x, y, band.width, 2), color)
    x, y = band.center_x, band.y + 1.25 * unit
    canvas.text(title, x, y, board.banner_size, color, align="center", bold=True, max_width=width)
    below = Rect(x - width / 2, band.y + 2.1 * unit, width, lines * size * 1.4)
    canvas.paragraph(detail, below, size, align="center")


def verdict(view: View, seat: int) -> tuple[str, str, Color] | None:
    """Return the title, cause and colour of how this seat's round ended, if it has."""
    outcome, cause = view.outcome, LOSS_CAUSES.get(view.wells[seat].fate, "")
    versus = view.setup.mode == "versus"
    if cause:
        drawn = versus and outcome is not None and outcome.winner is None
        return ("DRAW", cause, theme.WARNING) if drawn else ("TOP OUT", cause, theme.DANGER)
    if outcome is None:
        return None
    if outcome.winner == seat:
        return "WINNER", "", theme.GOOD
    if outcome.winner is not None:
        return "FORFEIT", FORFEITS.get(outcome.reason, ""), theme.DANGER
    if versus:
        return "DRAW", FORFEITS.get(outcome.reason, "Time ran out"), theme.WARNING
    return {"goal": "FINISHED", "time": "TIME UP"}.get(outcome.reason, "ENDED"), "", theme.GOOD


def draw(canvas: Canvas, board: Board, view: View, seat: int) -> None:
    well, upper = view.wells[seat], board.well._replace(height=0.75 * board.well.height)
    if ended := verdict(view, seat):
        draw_banner(canvas, board, *ended)
    elif view.pause:
        return
    elif seconds := seconds_to_start(well):
        draw_count(canvas, upper, board.unit, str(seconds), theme.TEXT)
    elif well.played_ms < GO_MS < well.setup.countdown_ms:
        draw_count(canvas, upper, board.unit, "GO", theme.GOOD)
