"""Remembers which keys are really down, for the times when the engine is not listening."""

from shared.engine.keys import PIECE_ACTIONS


class Keyboard:
    def __init__(self) -> None:
        self._down: set[int] = set()

    def note(self, action: int, pressed: bool) -> None:
        if pressed:
            self._down.add(action)
        else:
            self._down.discard(action)

    def changes_from(self, keys_down: int) -> list[tuple[int, bool]]:
        """Return the (action, pressed) that bring a well's `keys_down` in line."""
        return [
            (action, action in self._down)
            for action in PIECE_ACTIONS
            if (action in self._down) != bool(keys_down >> action & 1)
        ]
