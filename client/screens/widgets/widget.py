"""What every widget can be asked, and the look that they share."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.theme import Color
from client.screens.widgets.navigation import Nav

ROW_HEIGHT = 48
GAP = 8
PADDING = 18
NOTE_SIZE = 17


class Widget:
    """Methods that take input return whether they used it."""

    height: float = ROW_HEIGHT
    focusable = True
    rect = Rect(0, 0, 0, 0)
    """Where it was last drawn."""

    def __init__(self, label: str = "", hint: str = "") -> None:
        self.label = label
        self.hint = hint

    @property
    def focused(self) -> "Widget":
        """The innermost widget that has the focus when this one does."""
        return self

    def draw(self, canvas: Canvas, rect: Rect, focused: bool = False) -> None:
        self.rect = rect
        self.paint(canvas, focused)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError

    def navigate(self, nav: Nav) -> bool:
        return False

    def hover(self, x: float, y: float) -> bool:
        return False

    def click(self, x: float, y: float) -> bool:
        return self.rect.contains(x, y) and self.navigate(Nav.ACCEPT)

    def drag(self, x: float, y: float) -> bool:
        return False

    def scroll(self, rows: int) -> bool:
        return False


def draw_plate(canvas: Canvas, rect: Rect, focused: bool, accent: Color = theme.ACCENT) -> None:
    """The background of a row, lit and outlined when it has the focus."""
    fill = theme.mixed(theme.RAISED, accent, 0.12) if focused else theme.PANEL
    canvas.rect(rect, fill, theme.RADIUS)
    if focused:
        canvas.outline(rect, accent, theme.RADIUS, 2)


def draw_chevron(canvas: Canvas, x: float, y: float, way: int, color: Color) -> None:
    """An arrowhead that points left for a `way` of -1 and right for 1."""
    canvas.line([(x - 3 * way, y - 7), (x + 4 * way, y), (x - 3 * way, y + 7)], color, 2.5)
