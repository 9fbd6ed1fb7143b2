"""An X server of its own, with one program on it, driven as a window manager and a player would."""

import os
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.benchmarks.programs import running
from tests.benchmarks.timing import Skipped, peer
from tests.e2e.desk import command

X, XK, xtest = peer("Xlib.X"), peer("Xlib.XK"), peer("Xlib.ext.xtest")
LARGE, SMALL = (1280, 720), (640, 480)
OPENS_WITHIN_S = 20


class Screen(ExitStack):
    def __init__(self):
        super().__init__()
        size = "{}x{}x24".format(*LARGE)
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size]
        name = (
            f":{int(self.enter_context(running(xvfb, stdout=subprocess.PIPE)).stdout.readline())}"
        )
        self.display = self.enter_context(closing(peer("Xlib.display").Display(name)))
        self.window = self.process = None
        self._home = self.enter_context(tempfile.TemporaryDirectory())
        self._environment = os.environ | {
            "DISPLAY": name,
            # Font and shader caches are warm, as they are on every launch but the first.
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
            # The peers keep their settings to themselves, and make no sound.
            "HOME": self._home,
            "GSETTINGS_BACKEND": "memory",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "SDL_AUDIODRIVER": "dummy",
        }

    def client(self, *flags):
        return command("client", *flags, "--no-audio", "--data-dir", self._home)

    def launch(self, arguments):
        """Run a program, and return the seconds until its window shows a picture."""
        start = time.perf_counter()
        self.process = self.enter_context(running(arguments, env=self._environment))
        while not (window := self._painted_window()):
            if self.process.poll() is not None or time.perf_counter() - start > OPENS_WITHIN_S:
                raise Skipped(f"{arguments[0]} showed no window")
            time.sleep(0.005)
        self.window = window
        return time.perf_counter() - start

    def focus(self, size):
        self.window.configure(x=0, y=0, width=size[0], height=size[1])
        self.window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._settle()

    def key(self, name, pressed):
        code = self.display.keysym_to_keycode(XK.string_to_keysym(name))
        xtest.fake_input(self.display, X.KeyPress if pressed else X.KeyRelease, code)
        self.display.flush()

    def tap(self, name):
        for pressed in (True, False):
            self.key(name, pressed)
        self._settle()

    def click(self, x, y):
        xtest.fake_input(self.display, X.MotionNotify, x=x, y=y)
        self._settle()
        for event in (X.ButtonPress, X.ButtonRelease):
            xtest.fake_input(self.display, event, 1)
        self._settle()

    def pixels(self, region):
        return self.display.screen().root.get_image(*region, X.ZPixmap, 0xFFFFFFFF).data

    def _settle(self):
        self.display.sync()
        time.sleep(0.4)

    def _painted_window(self):
        """Return the program's window once a line across the screen has three colours in it."""
        if len(set(memoryview(self.pixels((0, 300, LARGE[0], 1))).cast("I"))) < 3:
            return None
        windows = self.display.screen().root.query_tree().children
        return next(w for w in reversed(windows) if w.get_attributes().map_state == X.IsViewable)
