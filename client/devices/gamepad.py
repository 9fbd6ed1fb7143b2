"""One gamepad's buttons, D-pad, sticks and triggers as the set of buttons that are down."""

# The gap between the two keeps a stick that rests on the edge from chattering.
PRESS_AT = 0.6
RELEASE_AT = 0.4

_BUTTONS = {
    **{name: name.upper() for name in ("a", "b", "x", "y", "back", "start", "guide")},
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "LS",
    "rightstick": "RS",
}


class Gamepad:
    """Takes pyglet's names and values for a gamepad's controls."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._down: set[str] = set()
        self._rolling: set[str] = set()

    @property
    def held(self) -> set[str]:
        """The input names that are down, such as "PAD1_LS_LEFT"."""
        return {f"PAD{self.number}_{button}" for button in self._down}

    def push(self, control: str, amount: float) -> None:
        """Follow a button or trigger: 0 is at rest and 1 is all the way in."""
        if button := _BUTTONS.get(control):
            self._set(button, self._is_past_edge(button, amount))

    def point(self, control: str, x: float, y: float) -> None:
        """Follow "dpad" or a stick; x grows to the right and y upwards."""
        prefix = "" if control == "dpad" else f"{_BUTTONS[control]}_"
        left, right, up, down = (prefix + way for way in ("LEFT", "RIGHT", "UP", "DOWN"))
        # Up drops the piece for good, so it counts only straight from the centre: a thumb that
        # rolls over it between left and right means no such thing.
        rolled = not self._down.isdisjoint((left, right, down))
        if max(abs(x), abs(y)) < RELEASE_AT:
            self._rolling.discard(control)
        elif rolled or abs(x) >= PRESS_AT:
            self._rolling.add(control)
        for button, amount in ((left, -x), (right, x), (down, -y)):
            self._set(button, self._is_past_edge(button, amount))
        self._set(up, self._is_past_edge(up, y) and control not in self._rolling)

    def _is_past_edge(self, button: str, amount: float) -> bool:
        return amount >= (RELEASE_AT if button in self._down else PRESS_AT)

    def _set(self, button: str, down: bool) -> None:
        if down:
            self._down.add(button)
        else:
            self._down.discard(button)
