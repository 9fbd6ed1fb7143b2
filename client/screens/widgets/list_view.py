"""A list of any length that touches only the rows on screen."""

from collections.abc import Callable

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.widgets.navigation import Nav, moved
from client.screens.widgets.scrollbar import Scrollbar
from client.screens.widgets.widget import PADDING, Widget, draw_plate

_GAP = 4


class ListView(Widget):
    """`draw_row(canvas, rect, index)` fills a row's plate. `count` and `index` may be set."""

    def __init__(
        self,
        count: int,
        draw_row: Callable[[Canvas, Rect, int], object],
        on_choose: Callable[[int], object] | None = None,
        *,
        row_height: float = 44,
        empty: str = "Nothing here yet.",
    ) -> None:
        super().__init__(empty)
        self.count = count
        self.index = 0
        self._draw_row = draw_row
        self._on_choose = on_choose
        self._pitch = row_height + _GAP
        self._scrollbar = Scrollbar()
        self._index_shown = 0

    @property
    def _page(self) -> int:
        return max(1, int((self.rect.height + _GAP) / self._pitch))

    def paint(self, canvas: Canvas, focused: bool) -> None:
        rect, bar = self.rect, self._scrollbar
        if not self.count:
            text = rect.centered(rect.width - 2 * PADDING, 170)
            canvas.paragraph(self.label, text, color=theme.MUTED, align="center")
        self.index = max(0, min(self.index, self.count - 1))
        if self.index != self._index_shown:
            self._index_shown = self.index
            bar.top = max(self.index - self._page + 1, min(bar.top, self.index))
        bar.draw(
            canvas, rect._replace(height=self._page * self._pitch - _GAP), self.count, self._page
        )
        for index in range(bar.top, min(self.count, bar.top + self._page)):
            y = rect.y + (index - bar.top) * self._pitch
            row = Rect(rect.x, y, rect.width, self._pitch - _GAP)
            draw_plate(canvas, row, focused and index == self.index)
            self._draw_row(canvas, row.inset(PADDING, 0), index)

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ACCEPT and self.count and self._on_choose:
            self._on_choose(self.index)
            return True
        return self._select(moved(self.index, nav, self.count, self._page))

    def hover(self, x: float, y: float) -> bool:
        return self._select(self._index_at(x, y))

    def click(self, x: float, y: float) -> bool:
        if self._scrollbar.grab(x, y) or self._index_at(x, y) is None:
            return False
        self.hover(x, y)
        return self.navigate(Nav.ACCEPT)

    def drag(self, x: float, y: float) -> bool:
        self._scrollbar.drag(y)
        return False

    def scroll(self, rows: int) -> bool:
        return self._scrollbar.scroll(3 * rows)

    def _select(self, index: int | None) -> bool:
        if index is None or index == self.index:
            return False
        self.index = index
        return True

    def _index_at(self, x: float, y: float) -> int | None:
        row = int((y - self.rect.y) // self._pitch)
        index = self._scrollbar.top + row
        return (
            index if self.rect.contains(x, y) and row < self._page and index < self.count else None
        )
