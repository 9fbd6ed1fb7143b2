"""Widgets that hold others: a scrolling column and a row."""

from collections.abc import Sequence

from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.widgets.navigation import Nav, moved
from client.screens.widgets.scrollbar import Scrollbar
from client.screens.widgets.widget import GAP, Widget

_PAGE_ROWS = 6


class Group(Widget):
    """Passes input to the child that has the focus."""

    def __init__(self, children: Sequence[Widget]) -> None:
        super().__init__()
        self.children = list(children)
        self._stop = 0
        self._shown: list[Widget] = []

    @property
    def child(self) -> Widget | None:
        stops = self._stops()
        return stops[min(self._stop, len(stops) - 1)] if stops else None

    @property
    def focused(self) -> Widget:
        return self.child.focused if self.child else self

    def focus(self, child: Widget) -> None:
        self._stop = self._stops().index(child)

    def hover(self, x: float, y: float) -> bool:
        before = self.focused
        if child := self._child_at(x, y):
            self._stop = self._stops().index(child)
            child.hover(x, y)
        return self.focused is not before

    def click(self, x: float, y: float) -> bool:
        self.hover(x, y)
        child = self._child_at(x, y)
        return child is not None and child.click(x, y)

    def drag(self, x: float, y: float) -> bool:
        return self.child is not None and self.child.drag(x, y)

    def _stops(self) -> list[Widget]:
        return [child for child in self.children if child.focusable]

    def _child_at(self, x: float, y: float) -> Widget | None:
        shown = (child for child in self._stops() if child in self._shown)
        return next((child for child in shown if child.rect.contains(x, y)), None)


class Row(Group):
    """Children side by side in equal widths, with Left and Right between them."""

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self.draw_children(canvas, self.rect.columns(len(self.children), GAP), focused)

    def draw_children(self, canvas: Canvas, places: list[Rect], focused: bool) -> None:
        self._shown = self.children
        for child, rect in zip(self.children, places, strict=False):
            child.draw(canvas, rect, focused and child is self.child)

    def navigate(self, nav: Nav) -> bool:
        if nav in (Nav.LEFT, Nav.RIGHT):
            count = len(self._stops())
            self._stop = (min(self._stop, count - 1) + (1 if nav is Nav.RIGHT else -1)) % count
            return True
        return self.child is not None and self.child.navigate(nav)

    def focus_under(self, x: float) -> None:
        self.focus(min(self._stops(), key=lambda child: abs(child.rect.center_x - x)))


class Form(Group):
    """Children from top to bottom. It scrolls by whole rows when they do not all fit."""

    def __init__(self, children: Sequence[Widget]) -> None:
        super().__init__(children)
        self._scrollbar = Scrollbar()
        self._follow_focus = True

    @property
    def full_height(self) -> float:
        return self._span(0, len(self.children))

    def paint(self, canvas: Canvas, focused: bool) -> None:
        count, bar = len(self.children), self._scrollbar
        last_top = next((top for top in range(count) if self._fits(top, count)), 0)
        if self._follow_focus and self.child:
            index = self.children.index(self.child)
            with_heading = index - (index > 0 and not self.children[index - 1].focusable)
            lowest = next((top for top in range(index) if self._fits(top, index + 1)), index)
            bar.top = (
                0 if self._stop == 0 and lowest == 0 else max(lowest, min(bar.top, with_heading))
            )
        bar.draw(canvas, self.rect, count, count - last_top)
        self._follow_focus, self._shown, y = False, [], self.rect.y
        for child in self.children[bar.top :]:
            if y + child.height > self.rect.bottom + 0.5:
                break
            rect = Rect(self.rect.x, y, self.rect.width, child.height)
            child.draw(canvas, rect, focused and child is self.child)
            self._shown.append(child)
            y = rect.bottom + GAP

    def navigate(self, nav: Nav) -> bool:
        before, stops = self.child, self._stops()
        if before is None:
            return False
        self._follow_focus = True
        if before.navigate(nav):
            return True
        index = stops.index(before)
        target = moved(index, nav, len(stops), _PAGE_ROWS)
        if target is None:
            return False
        if target == index and nav in (Nav.UP, Nav.DOWN):
            target = len(stops) - 1 - index  # Round from one end to the other.
        self._stop = target
        if isinstance(self.child, Row) and isinstance(before, Row):
            self.child.focus_under(before.focused.rect.center_x)
        return target != index

    def click(self, x: float, y: float) -> bool:
        return not self._scrollbar.grab(x, y) and super().click(x, y)

    def drag(self, x: float, y: float) -> bool:
        return not self._scrollbar.drag(y) and super().drag(x, y)

    def scroll(self, rows: int) -> bool:
        return self._scrollbar.scroll(rows)

    def _span(self, start: int, end: int) -> float:
        return sum(child.height + GAP for child in self.children[start:end]) - GAP

    def _fits(self, start: int, end: int) -> bool:
        return self._span(start, end) <= self.rect.height + 0.5
