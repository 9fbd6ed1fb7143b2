"""What screens draw on: say everything that is visible, every frame, back to front.

Units are logical. The canvas is at least 960 x 720 of them, and more along the window's longer
side; (0, 0) is the top left. An element that is the same as in the last frame costs one
dictionary look-up, and `client.draw.renderer` repaints only where a frame differs.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, TypeVarTuple

from client.draw import mesh, theme
from client.draw.fonts import Typeface, drawable
from client.draw.geometry import Point, Rect
from client.draw.mesh import Bounds, Mesh, Run
from client.draw.shaders import Shader
from client.draw.theme import Color

MIN_WIDTH = 960
MIN_HEIGHT = 720

Align = Literal["left", "center", "right"]
Arguments = TypeVarTuple("Arguments")

_ANCHORS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Canvas:
    """Collects one frame's meshes."""

    def __init__(self) -> None:
        self.scale = 1.0
        self.width = float(MIN_WIDTH)
        self.height = float(MIN_HEIGHT)
        self.meshes: list[Mesh] = []
        self._built: dict[Hashable, Mesh] = {}
        self._built_before: dict[Hashable, Mesh] = {}
        self._typefaces: dict[tuple[float, bool], Typeface] = {}
        self._groups: dict[Hashable, list[Mesh]] = {}
        self._groups_before: dict[Hashable, list[Mesh]] = {}

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def begin(self, pixel_width: int, pixel_height: int) -> None:
        """Start a frame for a framebuffer of this size."""
        scale = min(pixel_width / MIN_WIDTH, pixel_height / MIN_HEIGHT)
        if scale != self.scale:
            self._built, self._groups, self._typefaces = {}, {}, {}
        self.scale, self.width, self.height = scale, pixel_width / scale, pixel_height / scale
        self._built_before, self._built, self.meshes = self._built, {}, []
        self._groups_before, self._groups = self._groups, {}

    def add(self, build: Callable[[*Arguments], Mesh], *arguments: *Arguments) -> None:
        """Draw `build(*arguments)`, which is called only if the last frame did not have it."""
        key: Any = (build, arguments)
        built = self._built[key] = self._built_before.get(key) or build(*arguments)
        self.meshes.append(built)

    def group(self, draw: Callable[["Canvas", *Arguments], None], *arguments: *Arguments) -> None:
        """Call `draw(canvas, *arguments)`, or else repeat what that drew in the last frame."""
        key: Any = (draw, arguments)
        if (meshes := self._groups_before.get(key)) is None:
            start = len(self.meshes)
            draw(self, *arguments)
            meshes = self.meshes[start:]
        else:
            self.meshes += meshes
        self._groups[key] = meshes

    def rect(
        self, rect: Rect, color: Color, radius: float = 0, *, fade_to: Color | None = None
    ) -> None:
        """Fill `rect`, shading to `fade_to` at its bottom if that is given."""
        self.add(self._box, rect, color, radius, None, fade_to)

    def outline(self, rect: Rect, color: Color, radius: float = 0, width: float = 1) -> None:
        """Draw a border just inside `rect`."""
        self.add(self._box, rect, color, radius, width, None)

    def panel(self, rect: Rect, color: Color = theme.PANEL, border: Color = theme.BORDER) -> None:
        """Draw the theme's rounded card."""
        self.rect(rect, color, theme.RADIUS)
        self.outline(rect, border, theme.RADIUS)

    def line(self, points: Sequence[Point], color: Color, width: float = 2) -> None:
        """Join `points` with a smooth line."""
        if len(points) > 1:
            self.add(self._line, tuple(points), color, width)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = theme.BODY,
        color: Color = theme.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        max_width: float | None = None,
    ) -> None:
        """Draw one line, never as markup, with its middle at `y`; cut it to `max_width`."""
        if text:
            self.add(self._text, text, x, y, size, color, align, bold, max_width)

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float = theme.BODY,
        color: Color = theme.TEXT,
        *,
        align: Align = "left",
    ) -> float:
        """Wrap `text` into `rect` from its top, cut to fit, and return the height used."""
        step = size * 1.4
        lines = self.wrap(text, rect.width, size)
        last = max(1, int(rect.height / step + 0.01)) - 1
        if len(lines) > last:
            lines[last:] = [" ".join(lines[last:])]
        x = rect.x + rect.width * _ANCHORS[align]
        for row, line in enumerate(lines):
            y = rect.y + (row + 0.5) * step
            self.text(line, x, y, size, color, align=align, max_width=rect.width)
        return len(lines) * step

    def measure(self, text: str, size: float = theme.BODY, *, bold: bool = False) -> float:
        """Return how wide one line of `text` is."""
        return self._typeface(size, bold).width(text) / self.scale

    def wrap(self, text: str, width: float, size: float = theme.BODY) -> list[str]:
        """Break `text` into lines at newlines and spaces, and inside words that are too long."""
        lines = []
        for source in text.split("\n"):
            line = ""
            for word in source.split():
                joined = f"{line} {word}" if line else word
                if line and self.measure(joined, size) > width:
                    lines.append(line)
                    joined = word
                while len(joined) > 1 and self.measure(joined, size) > width:
                    fits = max(
                        1, len(self._typeface(size, False).fitted(joined, width * self.scale)) - 1
                    )
                    lines.append(joined[:fits])
                    joined = joined[fits:]
                line = joined
            lines.append(line)
        return lines

    def pixels(self, rect: Rect) -> Bounds:
        """Return the whole pixels that `rect` covers: at least one each way."""
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return left, top, max(right, left + 1), max(bottom, top + 1)

    def _typeface(self, size: float, bold: bool) -> Typeface:
        if (size, bold) not in self._typefaces:
            self._typefaces[size, bold] = Typeface(max(1, round(size * self.scale)), bold)
        return self._typefaces[size, bold]

    def _box(
        self, rect: Rect, color: Color, radius: float, width: float | None, fade_to: Color | None
    ) -> Mesh:
        bounds = self.pixels(rect)
        stroke = mesh.FILLED if width is None else max(1, round(width * self.scale))
        vertices = mesh.box(bounds, color, radius * self.scale, stroke, fade_to)
        return Mesh(bounds, [Run(Shader.BOX if radius or width else Shader.FLAT, 0, vertices)])

    def _line(self, points: tuple[Point, ...], color: Color, width: float) -> Mesh:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        return mesh.polyline(scaled, color, max(1.0, width * self.scale))

    def _text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        align: Align,
        bold: bool,
        max_width: float | None,
    ) -> Mesh:
        face = self._typeface(size, bold)
        shown = (
            drawable(text)
            if max_width is None
            else face.fitted(text, max_width * self.scale + 0.01)
        )
        left = x * self.scale - (_ANCHORS[align] and face.width(shown) * _ANCHORS[align])
        return face.mesh(shown, round(left), y * self.scale, color)
