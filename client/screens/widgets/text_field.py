"""One line of text that the player types or pastes."""

from collections.abc import Callable

from pyglet.window import key

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.widgets.controls import Field
from client.screens.widgets.navigation import Nav
from shared.text import printable

_PASTE_WIDTH = 64


class TextField(Field[str]):
    """With `paste`, the function that reads the clipboard, it shows a button for that too."""

    label_share = 0.3

    def __init__(
        self,
        label: str,
        value: str = "",
        on_change: Callable[[str], object] | None = None,
        hint: str = "",
        *,
        placeholder: str = "",
        max_length: int = 255,
        secret: bool = False,
        paste: Callable[[], str] | None = None,
        on_submit: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(label, value, on_change, hint)
        self.placeholder = placeholder
        self.max_length = max_length
        self.secret = secret
        self.selected = False
        """Whether the next thing typed replaces the whole value."""
        self._paste = paste
        self._on_submit = on_submit
        self._after_caret = 0  # Counted from the end, so it stays put when `value` is replaced.

    @property
    def _caret(self) -> int:
        return max(0, len(self.value) - self._after_caret)

    def type(self, text: str) -> None:
        """Insert `text` at the caret, less what cannot be shown or does not fit."""
        text = text if text == " " and self.value else printable(text[: 4 * self.max_length])
        if text and self.selected:
            self.selected, self.value = False, ""
        room, at = self.max_length - len(self.value), self._caret
        self.change(self.value[:at] + text[: max(0, room)] + self.value[at:])

    def edit(self, motion: int) -> None:
        """Take one of pyglet's text motions."""
        value, at = self.value, self._caret
        if motion in (key.MOTION_UP, key.MOTION_DOWN):
            return
        selected, self.selected = self.selected, False
        if selected and motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            self.change("")
        elif motion == key.MOTION_BACKSPACE and at:
            self.change(value[: at - 1] + value[at:])
        elif motion == key.MOTION_DELETE and at < len(value):
            self._after_caret = len(value) - at - 1
            self.change(value[:at] + value[at + 1 :])
        else:
            targets = {
                key.MOTION_LEFT: max(0, at - 1),
                key.MOTION_RIGHT: min(len(value), at + 1),
                key.MOTION_BEGINNING_OF_LINE: 0,
                key.MOTION_END_OF_LINE: len(value),
            }
            self._after_caret = len(value) - targets.get(motion, at)

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ACCEPT and self._on_submit:
            self._on_submit()
            return True
        return False

    def click(self, x: float, y: float) -> bool:
        self._after_caret = 0
        if self._paste is None or x < self.slot.right - _PASTE_WIDTH:
            return False
        self.selected = True
        self.type(self._paste())
        return True

    def paint_value(self, canvas: Canvas, focused: bool) -> None:
        box = self.slot.inset(0, 7)
        if self._paste:
            box = box._replace(width=box.width - _PASTE_WIDTH)
            x = box.right + _PASTE_WIDTH / 2 + 2
            canvas.text(
                "Paste", x, box.center_y, theme.SMALL, theme.ACCENT, align="center", bold=True
            )
        canvas.rect(box, theme.WELL, 5)
        inner = box.inset(10, 6)
        shown = "•" * len(self.value) if self.secret else self.value
        caret, start = self._caret if focused else 0, 0
        while start < caret and canvas.measure(shown[start:caret]) > inner.width - 4:
            start += max(1, (caret - start) // 8)
        color = theme.TEXT if shown else theme.FAINT
        text = shown[start:] or self.placeholder
        if focused and self.selected and shown:
            marked = inner._replace(width=min(inner.width, canvas.measure(text)))
            canvas.rect(marked.inset(-2, -1), theme.faded(theme.ACCENT, 0.35), 3)
        canvas.text(text, inner.x, inner.center_y, color=color, max_width=inner.width)
        if focused:
            x = inner.x + canvas.measure(shown[start:caret])
            canvas.rect(Rect(x - 1, inner.y, 2, inner.height), theme.ACCENT)
