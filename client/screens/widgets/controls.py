"""Single rows of a menu: headings, notes, buttons, toggles, choices and sliders."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.theme import Color
from client.screens.widgets.navigation import Nav
from client.screens.widgets.widget import NOTE_SIZE, PADDING, Widget, draw_chevron, draw_plate

T = TypeVar("T")

_WAYS = {Nav.LEFT: -1, Nav.RIGHT: 1}


class Heading(Widget):
    height = 34
    focusable = False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        x, y, width = self.rect.x + 4, self.rect.bottom - 11, self.rect.width - 8
        canvas.text(self.label.upper(), x, y, theme.SMALL, theme.MUTED, bold=True, max_width=width)


class Note(Widget):
    """Wrapped text, given room for `lines` lines."""

    focusable = False

    def __init__(self, text: str, lines: int = 1, color: Color = theme.MUTED) -> None:
        super().__init__(text)
        self.color = color
        self.height = lines * NOTE_SIZE * 1.4 + 8

    def paint(self, canvas: Canvas, focused: bool) -> None:
        canvas.paragraph(self.label, self.rect.inset(4), NOTE_SIZE, self.color)


class Button(Widget):
    """Centred, unless it has a `detail` to show at its right. One with a `color` stands out."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        hint: str = "",
        *,
        detail: str | None = None,
        color: Color | None = None,
    ) -> None:
        super().__init__(label, hint)
        self.action = action
        self.detail = detail
        self.color = color

    def paint(self, canvas: Canvas, focused: bool) -> None:
        rect, ink = self.rect, self.color or theme.TEXT
        if self.color and focused:
            canvas.rect(rect, self.color, theme.RADIUS)
            ink = theme.BACKGROUND
        else:
            draw_plate(canvas, rect, focused)
            if not focused:
                canvas.outline(
                    rect,
                    theme.mixed(theme.BORDER, ink, 0.4) if self.color else theme.BORDER,
                    theme.RADIUS,
                )
        y, bold = rect.center_y, self.color is not None
        if self.detail is None:
            room = rect.width - 12
            canvas.text(
                self.label, rect.center_x, y, color=ink, align="center", bold=bold, max_width=room
            )
            return
        room, right = rect.width - 2 * PADDING - 20, rect.right - PADDING
        detail_width = min(canvas.measure(self.detail, NOTE_SIZE), room / 2)
        canvas.text(
            self.label,
            rect.x + PADDING,
            y,
            color=ink,
            bold=bold,
            max_width=room - detail_width - 12,
        )
        dim = ink if self.color else theme.MUTED
        canvas.text(self.detail, right - 20, y, NOTE_SIZE, dim, align="right", max_width=room / 2)
        draw_chevron(canvas, right - 4, y, 1, dim)

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ACCEPT:
            self.action()
        return nav is Nav.ACCEPT


class Field(Widget, Generic[T]):
    """A label at the left and a value at the right."""

    label_share = 0.42

    def __init__(
        self, label: str, value: T, on_change: Callable[[T], object] | None = None, hint: str = ""
    ) -> None:
        super().__init__(label, hint)
        self.value = value
        self.on_change = on_change

    @property
    def slot(self) -> Rect:
        """Where the value goes."""
        x = self.rect.x + max(PADDING / 2, self.rect.width * self.label_share)
        return Rect(x, self.rect.y, self.rect.right - PADDING / 2 - x, self.rect.height)

    def change(self, value: T) -> bool:
        if value == self.value:
            return False
        self.value = value
        if self.on_change:
            self.on_change(value)
        return True

    def paint(self, canvas: Canvas, focused: bool) -> None:
        draw_plate(canvas, self.rect, focused)
        x = self.rect.x + PADDING
        canvas.text(self.label, x, self.rect.center_y, max_width=self.slot.x - x - 6)
        self.paint_value(canvas, focused)

    def paint_value(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError


class Toggle(Field[bool]):
    label_share = 0.8

    def paint_value(self, canvas: Canvas, focused: bool) -> None:
        track = Rect(self.rect.right - PADDING - 48, self.rect.center_y - 12, 48, 24)
        canvas.rect(track, theme.ACCENT if self.value else theme.BORDER, 12)
        knob = Rect(track.x + (27 if self.value else 3), track.y + 3, 18, 18)
        canvas.rect(knob, theme.BACKGROUND if self.value else theme.MUTED, 9)

    def navigate(self, nav: Nav) -> bool:
        return (nav is Nav.ACCEPT or nav in _WAYS) and self.change(not self.value)


class Choice(Field[T]):
    """One of `options`, which maps each value to its text. It goes round at the ends."""

    def __init__(
        self,
        label: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object] | None = None,
        hint: str = "",
    ) -> None:
        super().__init__(label, value, on_change, hint)
        self.options = options

    def paint_value(self, canvas: Canvas, focused: bool) -> None:
        slot, y = self.slot, self.rect.center_y
        color = theme.ACCENT if focused else theme.FAINT
        draw_chevron(canvas, slot.x + 14, y, -1, color)
        draw_chevron(canvas, slot.right - 14, y, 1, color)
        text, room = self.options[self.value], slot.width - 60
        canvas.text(text, slot.center_x, y, align="center", bold=True, max_width=room)

    def navigate(self, nav: Nav) -> bool:
        way = 1 if nav is Nav.ACCEPT else _WAYS.get(nav, 0)
        values = list(self.options)
        return self.change(values[(values.index(self.value) + way) % len(values)])

    def click(self, x: float, y: float) -> bool:
        back = self.slot.x <= x < self.slot.x + self.slot.width / 3
        return self.navigate(Nav.LEFT if back else Nav.RIGHT)


class Slider(Field[int]):
    """A number among `values`; `show` spells it."""

    _TEXT_WIDTH = 84

    def __init__(
        self,
        label: str,
        values: range,
        value: int,
        on_change: Callable[[int], object] | None = None,
        hint: str = "",
        *,
        show: Callable[[int], str] = str,
    ) -> None:
        super().__init__(label, value, on_change, hint)
        self.values = values
        self.show = show
        self._grabbed = False

    @property
    def track(self) -> Rect:
        slot = self.slot
        return Rect(slot.x + 10, slot.center_y - 3, slot.width - 30 - self._TEXT_WIDTH, 6)

    def paint_value(self, canvas: Canvas, focused: bool) -> None:
        track, low, high = self.track, self.values[0], self.values[-1]
        filled = track.width * (self.value - low) / (high - low)
        canvas.rect(track, theme.BORDER, 3)
        canvas.rect(track._replace(width=filled), theme.ACCENT, 3)
        knob = Rect(track.x + filled - 9, track.center_y - 9, 18, 18)
        canvas.rect(knob, theme.WHITE if focused else theme.MUTED, 9)
        x = self.rect.right - PADDING
        canvas.text(self.show(self.value), x, track.center_y, align="right", bold=True)

    def navigate(self, nav: Nav) -> bool:
        return nav in _WAYS and self._move_to(self.value + _WAYS[nav] * self.values.step)

    def click(self, x: float, y: float) -> bool:
        self._grabbed = self.track.x - 12 <= x <= self.track.right + 12
        return self.drag(x, y)

    def drag(self, x: float, y: float) -> bool:
        low, high = self.values[0], self.values[-1]
        share = (x - self.track.x) / self.track.width
        return self._grabbed and self._move_to(low + share * (high - low))

    def _move_to(self, value: float) -> bool:
        index = round((value - self.values.start) / self.values.step)
        return self.change(self.values[max(0, min(len(self.values) - 1, index))])
