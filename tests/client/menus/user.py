"""Works the menus through the window's own events."""

from pyglet.window import key, mouse

from client.screens.menus.main import MainMenu
from client.storage.settings import read_settings
from tests.client.menus.pad import Pad


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


class User:
    def __init__(self, stage):
        self.stage = stage
        self.shell = stage.shell
        self.tap, self.says = stage.tap, stage.says
        self.started = []
        self.clipboard = ""
        self.shell.paste = lambda: self.clipboard
        self.shell.copy = lambda text: setattr(self, "clipboard", text)
        self._pad = None
        self.shell.push(MainMenu(self.shell))
        stage.wait(0)

    @property
    def screen(self):
        return self.shell.screens[-1]

    @property
    def focus(self):
        return self.screen.root.focused.label

    @property
    def saved(self):
        """The settings in the file, a moment from now."""
        self.stage.wait(1000)
        return read_settings(self.shell.store.path)

    def find(self, label):
        return next(widget for widget in within(self.screen.root) if widget.label == label)

    def point(self, event, x, y, *rest):
        canvas = self.shell.canvas
        self.stage.event(event, x * canvas.scale, (canvas.height - y) * canvas.scale, *rest)
        self.stage.wait(2)

    def click_at(self, x, y):
        self.point("on_mouse_press", x, y, mouse.LEFT, 0)
        self.point("on_mouse_release", x, y, mouse.LEFT, 0)

    def click(self, *labels, across=0.5):
        for label in labels:
            rect = self.find(label).rect
            self.click_at(rect.x + across * rect.width, rect.center_y)

    def type(self, text):
        for character in text:
            self.stage.event("on_text", character)
        self.stage.wait(2)

    def edit(self, motions):
        for motion in motions.split():
            self.stage.event("on_text_motion", getattr(key, f"MOTION_{motion}"))
        self.stage.wait(2)

    def pad(self, controls):
        if self._pad is None:
            self._pad = Pad()
            self.shell.devices.on_connect(self._pad)
        for control in controls.split():
            self._pad.tap(control)
            self.stage.wait(2)
