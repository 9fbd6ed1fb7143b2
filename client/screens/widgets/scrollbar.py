"""Which row of a long list is at the top, and the bar that shows and moves it."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect

_WIDTH = 6
_SHORTEST_THUMB = 32


class Scrollbar:
    """It stands just outside the right edge of its list, and only when there is more to see."""

    def __init__(self) -> None:
        self.top = 0
        self._last_top = 0
        self._track = self._thumb = Rect(0, 0, 0, 0)
        self._grabbed = False

    def draw(self, canvas: Canvas, beside: Rect, rows: int, rows_shown: int) -> None:
        self._last_top = max(0, rows - rows_shown)
        self.scroll(0)
        if self._last_top:
            track = self._track = Rect(beside.right + 7, beside.y, _WIDTH, beside.height)
            height = max(_SHORTEST_THUMB, track.height * rows_shown / rows)
            y = track.y + (track.height - height) * self.top / self._last_top
            self._thumb = Rect(track.x, y, _WIDTH, height)
            canvas.rect(track, theme.PANEL, _WIDTH / 2)
            canvas.rect(self._thumb, theme.FAINT, _WIDTH / 2)

    def scroll(self, rows: int) -> bool:
        before, self.top = self.top, max(0, min(self._last_top, self.top + rows))
        return self.top != before

    def grab(self, x: float, y: float) -> bool:
        self._grabbed = self._last_top > 0 and self._track.inset(-7, 0).contains(x, y)
        return self.drag(y)

    def drag(self, y: float) -> bool:
        if self._grabbed:
            travel = max(1, self._track.height - self._thumb.height)
            share = (y - self._track.y - self._thumb.height / 2) / travel
            self.scroll(round(share * self._last_top) - self.top)
        return self._grabbed
