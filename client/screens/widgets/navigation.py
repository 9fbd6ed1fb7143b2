"""What keys and buttons mean in menus. These are fixed, so no rebinding can lock a player out."""

from enum import Enum, auto
from typing import Generic, TypeVar

from client.storage.input_names import on_any_pad

REPEAT_AFTER_MS = 320
SLOWEST_REPEAT_MS = 70
FASTEST_REPEAT_MS = 12

T = TypeVar("T")


class Nav(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    FIRST = auto()
    LAST = auto()
    ACCEPT = auto()
    BACK = auto()
    ERASE = auto()


_INPUTS = {
    Nav.UP: ("UP", "PAD_UP", "PAD_LS_UP"),
    Nav.DOWN: ("DOWN", "TAB", "PAD_DOWN", "PAD_LS_DOWN"),
    Nav.LEFT: ("LEFT", "PAD_LEFT", "PAD_LS_LEFT"),
    Nav.RIGHT: ("RIGHT", "PAD_RIGHT", "PAD_LS_RIGHT"),
    Nav.PAGE_UP: ("PAGEUP", "PAD_LB"),
    Nav.PAGE_DOWN: ("PAGEDOWN", "PAD_RB"),
    Nav.FIRST: ("HOME",),
    Nav.LAST: ("END",),
    Nav.ACCEPT: ("ENTER", "NUM_ENTER", "SPACE", "PAD_A", "PAD_START"),
    Nav.BACK: ("ESCAPE", "PAD_B", "PAD_BACK"),
    Nav.ERASE: ("DELETE", "BACKSPACE", "PAD_X"),
}
_NAVS = {name: nav for nav, names in _INPUTS.items() for name in names}
_REPEATING = (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT, Nav.PAGE_UP, Nav.PAGE_DOWN)


def nav_of(name: str) -> Nav | None:
    return _NAVS.get(on_any_pad(name))


def repeats(name: str) -> bool:
    return nav_of(name) in _REPEATING


def moved(index: int, nav: Nav, count: int, page: int) -> int | None:
    """Where `nav` leads from `index` in a list, stopping at its ends; None for other keys."""
    steps = {
        Nav.UP: -1,
        Nav.DOWN: 1,
        Nav.PAGE_UP: -page,
        Nav.PAGE_DOWN: page,
        Nav.FIRST: -count,
        Nav.LAST: count,
    }
    return max(0, min(count - 1, index + steps[nav])) if nav in steps else None


class Repeater(Generic[T]):
    """Repeats a held direction ever faster, so that long lists and fine sliders are quick."""

    def __init__(self) -> None:
        self.held: T | None = None
        self._due_ms: float | None = None
        self._gap_ms = 0.0

    def hold(self, held: T | None) -> None:
        self.held, self._due_ms = held, None

    def due(self, now_ms: float) -> T | None:
        """The held input, if it is time for it to act again."""
        if self._due_ms is None:
            self._due_ms, self._gap_ms = now_ms + REPEAT_AFTER_MS, SLOWEST_REPEAT_MS
        elif now_ms >= self._due_ms:
            self._due_ms = now_ms + self._gap_ms
            self._gap_ms = max(FASTEST_REPEAT_MS, 0.93 * self._gap_ms)
            return self.held
        return None

    def wait_ms(self, now_ms: float) -> float | None:
        return self._due_ms - now_ms if self.held and self._due_ms is not None else None
