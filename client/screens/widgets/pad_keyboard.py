"""A keyboard on the screen, for typing with a gamepad."""

from functools import partial

from pyglet.window.key import MOTION_BACKSPACE

from client.draw import theme
from client.screens.base import Shell
from client.screens.widgets.controls import Button
from client.screens.widgets.dialog import Dialog
from client.screens.widgets.groups import Row
from client.screens.widgets.navigation import Nav
from client.screens.widgets.text_field import TextField

_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:_")


class PadKeyboard(Dialog):
    width = 640

    def __init__(self, shell: Shell, field: TextField) -> None:
        self._field = field
        self._keys = {
            character: Button(character, partial(self._press, character))
            for character in "".join(_ROWS)
        }
        rows = [Row([self._keys[character] for character in row]) for row in _ROWS]
        commands = [
            Button("Shift", self._shift),
            Button("Space", partial(field.type, " ")),
            Button("Erase", partial(field.edit, MOTION_BACKSPACE)),
            Button("Paste", lambda: field.type(shell.paste())),
            Button("Done", shell.pop, color=theme.ACCENT),
        ]
        self._echo = TextField("", field.value, secret=field.secret)
        self._echo.focusable, self._echo.label_share = False, 0
        super().__init__(shell, field.label, [self._echo, *rows, Row(commands)])

    def navigate(self, nav: Nav) -> bool:
        if nav is Nav.ERASE:
            self._field.edit(MOTION_BACKSPACE)
        return nav is Nav.ERASE or super().navigate(nav)

    def update(self, now_ms: float) -> float | None:
        self._echo.value = self._field.value
        return super().update(now_ms)

    def _press(self, character: str) -> None:
        self._field.type(self._keys[character].label)

    def _shift(self) -> None:
        for button in self._keys.values():
            button.label = button.label.swapcase()
