"""Rectangles, measured from the top left with y growing downwards."""

from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center_x(self) -> float:
        return self.x + self.width / 2

    @property
    def center_y(self) -> float:
        return self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        """Shrink from every side; a negative amount grows."""
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centered(self, width: float, height: float) -> "Rect":
        """Return a rectangle of this size with the same middle."""
        return Rect(self.center_x - width / 2, self.center_y - height / 2, width, height)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        """Split into equal parts, left to right."""
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + i * (width + gap), self.y, width, self.height) for i in range(count)]
