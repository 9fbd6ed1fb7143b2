"""The real window code, off screen, under a clock that the test moves."""

from tests.needs import missing

try:
    import pyglet.font  # noqa: F401
    from pyglet import gl
    from pyglet.event import EventDispatcher
    from pyglet.window import key, mouse
except ImportError as error:
    missing(f"OpenGL or FreeType is not installed: {error}")

from client import app
from client.plan import Options
from client.screens.game import GameScreen
from client.screens.window import WindowShell
from client.storage.settings import SettingsStore


def open_window():
    try:
        return app.open_window(vsync=False)
    except app.NoWindowError as error:
        missing(str(error))


class Stage:
    def __init__(self, window, data_dir):
        self.now_ms = 0
        self.heard = []
        self.boards = ()
        self.window = window
        self.shell = WindowShell(
            window, SettingsStore(data_dir), Options(data_dir, audio=False, seed=1)
        )
        self.shell.speaker.play = self.heard.append
        window.flip = lambda: None  # The picture stays where it can be read.
        self._texts = {}
        build_text = self.shell.canvas._text

        def note_text(text, *style):
            mesh = build_text(text, *style)
            self._texts[mesh] = text
            return mesh

        self.shell.canvas._text = note_text

    @property
    def written(self):
        """Every line of text in the last frame."""
        return [self._texts[mesh] for mesh in self.shell.canvas.meshes if mesh in self._texts]

    def play(self, plan):
        self.screen = GameScreen(self.shell, plan)
        self.shell.push(self.screen)
        self.wait(0)

    @property
    def view(self):
        return self.screen.form.session.play.view()

    @property
    def well(self):
        return self.view.wells[0]

    def wait(self, ms, step_ms=500):
        """Let time pass, with a frame every `step_ms` and one at the end."""
        until_ms = self.now_ms + ms
        while True:
            self.now_ms = min(until_ms, self.now_ms + step_ms)
            self.shell.frame()
            if self.now_ms == until_ms:
                return

    def event(self, name, *arguments):
        EventDispatcher.dispatch_event(self.window, name, *arguments)

    def hold(self, name):
        self.event("on_key_press", getattr(key, name), 0)

    def release(self, name):
        self.event("on_key_release", getattr(key, name), 0)

    def tap(self, names):
        for name in names.split():
            self.hold(name)
            self.release(name)
            self.wait(2)

    def click(self, label):
        (button,) = (child for child in self.screen.root.children if child.label == label)
        canvas = self.shell.canvas
        x, y = button.rect.center_x, canvas.height - button.rect.center_y
        self.event("on_mouse_press", x * canvas.scale, y * canvas.scale, mouse.LEFT, 0)
        self.wait(2)

    def says(self, text):
        return any(text in line for line in self.written)

    def pixels(self, x, y, width=1, height=1):
        """Return RGB bytes, for a place measured from the top left."""
        data = (gl.GLubyte * (4 * width * height))()
        bottom = self.window.get_framebuffer_size()[1] - y - height
        gl.glReadPixels(x, bottom, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        rgb = bytearray(data)
        del rgb[3::4]
        return bytes(rgb)

    def cell(self, x, y, across=0.5, down=0.5):
        """Return the colour at a place inside a cell of the left well."""
        left, top, right, bottom = self.boards[0].lattice.bounds(x, y)
        return tuple(
            self.pixels(int(left + (right - left) * across), int(top + (bottom - top) * down))
        )
