"""The viewer's furniture: the timeline, the commands under it, and each player's keys."""

from collections.abc import Sequence
from typing import NamedTuple

from client.devices.mapper import Command
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.theme import Color
from client.play.replay import ReplayPlay
from client.screens.review.graphs import draw_attacks
from client.screens.widgets.page import draw_keycap
from shared.engine.keys import Action
from shared.text import duration_text

HEIGHT = 132
KEYS_HEIGHT = 30

_TIMELINE_HEIGHT = 52
_LINE_HEIGHT = 34
_MAX_WIDTH = 1200
_KEY_LABELS = {
    Action.LEFT: "Left",
    Action.RIGHT: "Right",
    Action.SOFT_DROP: "Soft",
    Action.HARD_DROP: "Hard",
    Action.CCW: "CCW",
    Action.CW: "CW",
    Action.FLIP: "Flip",
    Action.HOLD: "Hold",
}


class Control(NamedTuple):
    """One thing that a viewer can do, by a key, by a gamepad's button or by a click."""

    command: Command
    label: str
    inputs: str  # As `Mapper.label` spells them.

    @property
    def cap(self) -> str:
        first = self.inputs.partition(" / ")[0]
        return first.replace("Escape", "Esc").replace("Page ", "Pg")


class Transport:
    def __init__(self, play: ReplayPlay, seats: Sequence[int]) -> None:
        self.pointer = (0.0, 0.0)
        self._play = play
        self._seats = seats
        self._track = Rect(0, 0, 0, 0)
        self._places: list[tuple[Rect, Control]] = []

    def on_timeline(self, x: float, y: float) -> bool:
        return self._track.inset(-10, 0).contains(x, y)

    def moment_at(self, x: float) -> int:
        return round(self._play.timeline.end * (x - self._track.x) / self._track.width)

    def control_at(self, x: float, y: float) -> Control | None:
        return next((control for place, control in self._places if place.contains(x, y)), None)

    def draw(self, canvas: Canvas, rect: Rect, lines: Sequence[Sequence[Control]]) -> None:
        canvas.rect(rect, theme.PANEL)
        inner = rect.centered(min(_MAX_WIDTH, rect.width - 32), rect.height - 10)
        self._draw_timeline(canvas, inner._replace(height=_TIMELINE_HEIGHT))
        self._places = []
        for number, line in enumerate(lines):
            y = inner.y + _TIMELINE_HEIGHT + number * _LINE_HEIGHT + 2
            x, letter = inner.x, inner.width / sum(map(_letters, line))
            for control in line:
                place = Rect(x, y, letter * _letters(control), _LINE_HEIGHT - 2)
                self._places.append((place, control))
                x = place.right
        for place, control in self._places:
            if place.contains(*self.pointer):
                canvas.outline(place, theme.ACCENT, theme.RADIUS)
            x = draw_keycap(canvas, control.cap, place.x + 4, place.center_y) + 6
            room = place.right - x
            canvas.text(control.label, x, place.center_y, theme.SMALL, theme.MUTED, max_width=room)

    def _draw_timeline(self, canvas: Canvas, rect: Rect) -> None:
        play, y = self._play, rect.center_y
        track = self._track = Rect(rect.x + 132, rect.y, rect.width - 132 - 76, rect.height)
        clock = f"{duration_text(play.moment)} / {duration_text(play.timeline.end)}"
        canvas.text(clock, track.x - 16, y, theme.SMALL, align="right", bold=True)
        ink = theme.FAINT if play.paused else theme.TEXT
        canvas.text(f"{play.speed:g}x", rect.right - 4, y, color=ink, align="right", bold=True)
        canvas.group(self._paint_marks, track)
        x = round(track.x + track.width * play.moment / play.timeline.end)
        canvas.rect(Rect(x - 2, track.y + 2, 4, track.height - 4), theme.WHITE, 2)

    def _paint_marks(self, canvas: Canvas, track: Rect) -> None:
        timeline, band = self._play.timeline, track.inset(0, 6)
        canvas.rect(band, theme.WELL, 4)
        if len(self._seats) == 2:
            canvas.rect(Rect(band.x, band.center_y, band.width, 1), theme.RAISED)
        for start in timeline.round_starts[1:]:
            x = band.x + band.width * start / timeline.end
            canvas.rect(Rect(x, band.y, 1, band.height), theme.FAINT)
        attacks = [
            [(a.moment / timeline.end, a.lines) for a in timeline.attacks if a.seat == seat]
            for seat in self._seats
        ]
        draw_attacks(canvas, band.inset(0, 2), attacks)


def _letters(control: Control) -> int:
    """Return a rough width that stays the same as "Play" becomes "Pause"."""
    return len(control.cap) + max(len(control.label), len("Pause")) + 6


def draw_keys(canvas: Canvas, board: Board, shown: int, color: Color) -> None:
    """Light up the actions whose bits are in `shown`, in a row under the player's name."""
    row = Rect(board.left.x, board.footer.bottom, board.right.right - board.left.x, KEYS_HEIGHT - 8)
    for (action, label), cap in zip(
        _KEY_LABELS.items(), row.columns(len(_KEY_LABELS), 4), strict=True
    ):
        lit = shown >> action & 1
        canvas.rect(cap, color if lit else theme.RAISED, 4)
        ink = theme.BACKGROUND if lit else theme.MUTED
        canvas.text(label, cap.center_x, cap.center_y, board.label_size, ink, align="center")
