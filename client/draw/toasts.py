"""Short notices at the foot of every screen, where they hide no title and no new piece."""

from typing import NamedTuple

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect

NOTICE_MS = 3000
ERROR_MS = 9000
MAX_SHOWN = 3
MAX_WIDTH = 820
MAX_LINES = 5
SIZE = 17


class _Toast(NamedTuple):
    message: str
    error: bool
    until_ms: float


class Toasts:
    def __init__(self) -> None:
        self._shown: list[_Toast] = []

    def add(self, message: str, error: bool, now_ms: float) -> None:
        others = [toast for toast in self._shown if toast.message != message]
        toast = _Toast(message, error, now_ms + (ERROR_MS if error else NOTICE_MS))
        self._shown = [*others, toast][-MAX_SHOWN:]

    def update(self, now_ms: float) -> float | None:
        """Drop old notices, and return the ms until the next one goes."""
        self._shown = [toast for toast in self._shown if toast.until_ms > now_ms]
        return min((toast.until_ms - now_ms for toast in self._shown), default=None)

    def draw(self, canvas: Canvas) -> None:
        bottom = canvas.height - 12
        for message, error, _ in self._shown:
            lines = canvas.wrap(message, MAX_WIDTH, SIZE)[:MAX_LINES]
            width = max(canvas.measure(line, SIZE) for line in lines) + 2
            height = len(lines) * SIZE * 1.4 + 20
            card = Rect((canvas.width - width) / 2 - 20, bottom - height, width + 40, height)
            canvas.panel(card, theme.RAISED, theme.DANGER if error else theme.ACCENT)
            canvas.paragraph(message, card.inset(20, 10), SIZE, align="center")
            bottom = card.y - 8
