"""Opens the window and runs it until the player leaves."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from client.plan import GamePlan, Options, Plan, Review
from client.storage.settings import SettingsStore
from shared.datafile import DataError

if TYPE_CHECKING:
    from collections.abc import Callable

    from pyglet.window import Window

    from client.screens.base import Screen, Shell
    from shared.replay.format import Replay

TITLE = "Versus Tetris"
SIZE = (1280, 720)
MIN_SIZE = (320, 240)
MAX_SHARE_OF_SCREEN = 0.8
SIGNAL_POLL_S = 0.25

# pyglet reads these when its OpenGL and window modules are first imported.
pyglet.options.debug_gl = False
pyglet.options.shadow_window = False
pyglet.options.dpi_scaling = "scaled"
# Mesa's software OpenGL shades a small patch sooner than it can wake its threads to do so.
os.environ.setdefault("LP_NUM_THREADS", "0")


class NoWindowError(Exception):
    """This machine cannot show the game."""


def size_that_fits(screen_width: int, screen_height: int, scale: float) -> tuple[int, int]:
    """The size to ask for, given that it is multiplied by `scale` to make the screen's pixels."""
    room = min(screen_width / SIZE[0], screen_height / SIZE[1]) * MAX_SHARE_OF_SCREEN / scale
    return round(SIZE[0] * min(room, 1)), round(SIZE[1] * min(room, 1))


def open_window(vsync: bool) -> "Window":
    try:
        from pyglet.gl import Config
        from pyglet.window import Window

        # Unless asked, some drivers give 16-bit colour, and a depth buffer that only costs time.
        bits = {"red_size": 8, "green_size": 8, "blue_size": 8, "depth_size": 0}
        config = Config(double_buffer=True, major_version=3, minor_version=3, **bits)  # type: ignore[abstract]
        screen, size = pyglet.display.get_display().get_default_screen(), SIZE
        if sys.platform == "win32":  # It lets a new window hang off the screen.
            size = size_that_fits(screen.width, screen.height, screen.get_scale())
        window = Window(*size, caption=TITLE, resizable=True, vsync=vsync, config=config)
    except Exception as error:  # Each platform and driver raises a kind of its own.
        raise NoWindowError(
            f"cannot open a window ({error or type(error).__name__}). The game needs a display "
            "and OpenGL 3.3; --bot --headless plays without them."
        ) from error
    window.set_minimum_size(*MIN_SIZE)
    if sys.platform == "win32":
        x, y = (screen.width - window.width) // 2, (screen.height - window.height) // 2
        window.set_location(screen.x + x, screen.y + y)
    return window


def run(plan: Plan | None, options: Options) -> None:
    """Show what `plan` asks for, or the menu. Raises NoWindowError, or DataError for a replay."""
    content = _read(plan.path) if isinstance(plan, Review) else plan
    show(lambda shell: _first_screen(shell, content), options)


def _read(path: Path) -> "Replay":
    from shared.replay.format import ReplayError, read_replay

    try:
        return read_replay(path)
    except ReplayError as error:
        raise DataError(f"{path}: {error}") from error


def _first_screen(shell: "Shell", content: "GamePlan | Replay | None") -> "Screen":
    # Each is imported only if it is wanted, which brings the first frame sooner.
    if content is None:
        from client.screens.menus.main import MainMenu

        return MainMenu(shell)
    if shell.store.problem:  # The menu says so itself.
        shell.toast(shell.store.problem, error=True)
    if isinstance(content, GamePlan):
        from client.screens.game import GameScreen

        return GameScreen(shell, content)
    from client.screens.review.viewer import ViewerScreen

    return ViewerScreen(shell, content)


def show(first_screen: "Callable[[Shell], Screen]", options: Options) -> None:
    """Run the window from `first_screen` on, and close every screen however it ends."""
    store = SettingsStore(options.data_dir)
    window = open_window(store.settings.vsync)

    from client.draw.icon import icon
    from client.screens.window import WindowShell

    shell = WindowShell(window, store, options)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: shell.quit())
    if sys.platform != "linux":
        # There a signal does not end the wait for events, and Python handles it only once awake.
        pyglet.clock.schedule_interval(lambda _elapsed_s: None, SIGNAL_POLL_S)
    try:
        shell.push(first_screen(shell))
        shell.frame()
        window.set_icon(icon())
        shell.devices.find_gamepads()
        shell.speaker.warm_up()
        gc.freeze()  # Or a full collection walks every module's objects in the middle of play.
        pyglet.app.run(None)
    finally:
        shell.close()
        window.close()
