"""A screen that hands its input to one widget, with the sounds of a menu."""

from pyglet.window.key import MOTION_BACKSPACE, MOTION_PASTE

from client.screens.base import Screen, Shell
from client.screens.widgets.navigation import Nav, Repeater, nav_of, repeats
from client.screens.widgets.text_field import TextField
from client.screens.widgets.widget import Widget
from client.storage.input_names import is_pad

# In a text field these arrive again as text or as an editing motion.
_TYPING_KEYS = ("SPACE", "HOME", "END")
_COMMAND_KEYS = {"LCOMMAND", "RCOMMAND"}
_SHORTCUT_KEYS = {"LCTRL", "RCTRL", *_COMMAND_KEYS}


class WidgetScreen(Screen):
    """Subclasses draw `root`, and may replace it at any time."""

    def __init__(self, shell: Shell, root: Widget) -> None:
        super().__init__(shell)
        self.root = root
        self._repeater = Repeater[str]()
        self._dragging = False
        self._wheel_steps = 0.0
        # The key that opened this screen also arrives as text, which is not meant for it.
        self._opening_key_down = bool(shell.devices.held)

    def back(self) -> None:
        """What Esc and the gamepad's B do."""
        self.shell.pop()

    def navigate(self, nav: Nav) -> bool:
        """Act on a menu key, and return whether that did anything."""
        if nav is Nav.BACK:
            self.back()
            return True
        if self.root.navigate(nav):
            return True
        return nav is Nav.ACCEPT and self._text_field is not None and self.root.navigate(Nav.DOWN)

    def update(self, now_ms: float) -> float | None:
        if name := self._repeater.due(now_ms):
            self._act(name)
        return self._repeater.wait_ms(now_ms)

    def on_input(self, name: str, pressed: bool) -> None:
        self._opening_key_down, field = False, self._text_field
        if pressed and name == "V" and self.shell.devices.held & _COMMAND_KEYS:
            self.on_text_motion(MOTION_PASTE)  # pyglet has no such motion on macOS.
        elif pressed and name == "A" and self.shell.devices.held & _SHORTCUT_KEYS and field:
            field.selected = True
        elif pressed:
            self._repeater.hold(name if repeats(name) else None)
            self._act(name)
        elif name == self._repeater.held:
            self._repeater.hold(None)

    def on_cover(self) -> None:
        self._repeater.hold(None)
        self._dragging = False

    def on_text(self, text: str) -> None:
        if (field := self._text_field) and not self._opening_key_down:
            field.type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == MOTION_PASTE:
            self.on_text(self.shell.paste())
        elif field := self._text_field:
            field.edit(motion)

    def on_mouse_motion(self, x: float, y: float) -> None:
        # A nudge of the mouse must not take the focus from someone who is typing.
        if self._text_field is None and self.root.hover(x, y):
            self.shell.speaker.play("menu_move")

    def on_mouse_press(self, x: float, y: float) -> None:
        self._dragging = True
        if self.root.click(x, y):
            self.shell.speaker.play("menu_select")

    def on_mouse_drag(self, x: float, y: float) -> None:
        if self._dragging and self.root.drag(x, y):
            self.shell.speaker.play("menu_move")

    def on_mouse_release(self, x: float, y: float) -> None:
        self._dragging = False

    def on_mouse_scroll(self, x: float, y: float, steps: float) -> None:
        self._wheel_steps += steps  # A touchpad sends fractions.
        rows = int(self._wheel_steps)
        self._wheel_steps -= rows
        self.root.scroll(-rows)

    @property
    def _text_field(self) -> TextField | None:
        return self.root.focused if isinstance(self.root.focused, TextField) else None

    def _act(self, name: str) -> None:
        nav, field = nav_of(name), self._text_field
        if nav is None or (field and name in _TYPING_KEYS):
            return
        if field and is_pad(name) and nav is Nav.ACCEPT:
            from client.screens.widgets.pad_keyboard import PadKeyboard  # It is a WidgetScreen.

            self.shell.push(PadKeyboard(self.shell, field))
        elif field and is_pad(name) and nav is Nav.ERASE:
            field.edit(MOTION_BACKSPACE)
        elif self.navigate(nav):
            sounds = {Nav.ACCEPT: "menu_select", Nav.BACK: "menu_back"}
            self.shell.speaker.play(sounds.get(nav, "menu_move"))


def soonest(*waits_ms: float | None) -> float | None:
    """The shortest of several answers to `Screen.update`."""
    return min((wait for wait in waits_ms if wait is not None), default=None)
