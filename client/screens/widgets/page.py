"""A full-window menu: a title with a way back, its content, and a line of help."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.widgets.screen import WidgetScreen
from client.screens.widgets.widget import NOTE_SIZE, Widget, draw_chevron, draw_plate

Legend = tuple[tuple[str, str, str], ...]

_HEADER_HEIGHT = 92
_FOOTER_HEIGHT = 96
_MAX_HEIGHT = 900


class Page(WidgetScreen):
    """By default `root` fills the content; override `draw_content` to put more there."""

    width = 720
    """The most that the content takes; a narrow window gives it 896."""
    keys: Legend = (("Enter", "A", "Select"), ("Esc", "B", "Back"))
    """The legend at the foot: a key, the gamepad's button for it, and what it does."""

    def __init__(self, shell: Shell, title: str, root: Widget) -> None:
        super().__init__(shell, root)
        self.title = title
        self._back_rect = Rect(0, 0, 0, 0)
        self._back_hovered = False

    def draw(self, canvas: Canvas) -> None:
        width = min(self.width, canvas.width - 2 * theme.MARGIN)
        frame = canvas.bounds.centered(width, min(canvas.height, _MAX_HEIGHT))
        back = self._back_rect = Rect(frame.x, frame.y + 26, 44, 44)
        draw_plate(canvas, back, self._back_hovered)
        draw_chevron(canvas, back.center_x, back.center_y, -1, theme.TEXT)
        canvas.text(self.title, back.right + 16, back.center_y, 34, bold=True, max_width=width - 60)
        height = frame.height - _HEADER_HEIGHT - _FOOTER_HEIGHT
        content = Rect(frame.x, frame.y + _HEADER_HEIGHT, width, height)
        self.draw_content(canvas, content)
        hint = Rect(frame.x + 4, content.bottom + 6, width - 8, 48)
        canvas.paragraph(self.root.focused.hint, hint, NOTE_SIZE, theme.MUTED)
        _draw_legend(canvas, self.shell, self.keys, frame.x + 4, frame.bottom - 24)

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        self.root.draw(canvas, rect, True)

    def on_mouse_motion(self, x: float, y: float) -> None:
        self._back_hovered = self._back_rect.contains(x, y)
        super().on_mouse_motion(x, y)

    def on_mouse_press(self, x: float, y: float) -> None:
        if self._back_rect.contains(x, y):
            self.shell.speaker.play("menu_back")
            self.back()
        else:
            super().on_mouse_press(x, y)


def _draw_legend(canvas: Canvas, shell: Shell, keys: Legend, x: float, y: float) -> None:
    for key, button, meaning in keys:
        caps = [key, f"Pad {button}"] if button and shell.devices.has_gamepad else [key]
        for cap in caps:
            x = draw_keycap(canvas, cap, x, y) + 6
        canvas.text(meaning, x + 2, y, theme.SMALL, theme.MUTED)
        x += canvas.measure(meaning, theme.SMALL) + 28


def keycap_width(canvas: Canvas, text: str) -> float:
    return max(26, canvas.measure(text, theme.SMALL) + 16)


def draw_keycap(canvas: Canvas, text: str, x: float, y: float) -> float:
    """Draw a key with its left edge at `x`, and return its right edge."""
    cap = Rect(x, y - 12, keycap_width(canvas, text), 24)
    canvas.rect(cap, theme.RAISED, 5)
    canvas.text(text, cap.center_x, y, theme.SMALL, align="center")
    return cap.right
