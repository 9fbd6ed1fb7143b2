"""A player's desk: an X server of its own, the real client on it, real keys, and its pixels."""

import os
import shutil
import struct
import subprocess
import sys
import time
from pathlib import Path

from tests.needs import missing

WIDTH, HEIGHT = 1280, 720
PATIENCE_S = 60
SAMPLED_ROWS = range(0, HEIGHT, 4)
WHOLE, LEFT, RIGHT = (0, WIDTH), (0, WIDTH // 2), (WIDTH // 2, WIDTH)


def wait_until(condition, what, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE_S
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        meanwhile()
        time.sleep(0.05)
    return outcome


def command(package, *arguments):
    script = f"import sys; from {package}.cli import main; sys.exit(main())"
    return [sys.executable, "-c", script, *map(str, arguments)]


def stop(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desk:
    def __init__(self, folder):
        for program in ("Xvfb", "xdotool"):
            if not shutil.which(program):
                missing(f"{program} is not installed")
        self.data_dir = folder / "data"
        self.data_dir.mkdir(parents=True)
        self.client = None
        self._log = folder / "client.log"
        self._picture = folder / "Xvfb_screen0"
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder]
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        with self._server.stdout as announced:
            self._environment = {**os.environ, "DISPLAY": f":{int(announced.readline())}"}

    def launch(self, *arguments):
        with self._log.open("w") as log:
            self.client = subprocess.Popen(
                command("client", *arguments, "--no-audio", "--data-dir", self.data_dir),
                env=self._environment,
                stderr=log,
            )

    def focus(self):
        """Wait for the game's window, and give it the keyboard as a window manager would."""
        window = wait_until(self._window, "the window opens")
        self.xdotool("windowfocus", "--sync", window)

    def xdotool(self, *arguments):
        run = ["xdotool", *map(str, arguments)]
        return subprocess.run(run, env=self._environment, capture_output=True, text=True).stdout

    def press(self, *keys):
        self.xdotool("key", *keys)

    def find(self, color, columns=WHOLE):
        """Return the leftmost x at which `color` runs for 8 pixels, or None."""
        picture = self._picture.read_bytes()
        pixels = picture[-4 * WIDTH * HEIGHT :]
        found = []
        for spare_byte in (0, 255):
            run = struct.pack("4B", *color[2::-1], spare_byte) * 8
            for y in SAMPLED_ROWS:
                at = pixels.find(run, *(4 * (y * WIDTH + x) for x in columns))
                found += [at // 4 % WIDTH] * (at >= 0)
        return min(found, default=None)

    def shows(self, color, columns=WHOLE):
        assert self.client.poll() is None, self.errors
        return self.find(color, columns) is not None

    @property
    def errors(self):
        return self._log.read_text()

    @property
    def replays(self):
        return sorted(self.data_dir.glob("replays/*.replay"))

    def descendants(self):
        """Return the ids of the processes that the client has started."""
        lists = Path(f"/proc/{self.client.pid}/task").glob("*/children")
        return [int(child) for children in lists for child in children.read_text().split()]

    def close(self):
        if self.client:
            stop(self.client)
        stop(self._server)

    def _window(self):
        if self.client.poll() is not None and "cannot open a window" in self.errors:
            missing(self.errors)
        assert self.client.poll() is None, self.errors
        return self.xdotool("search", "--onlyvisible", "--name", "Tetris").strip()
