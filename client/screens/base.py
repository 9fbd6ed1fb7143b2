"""What a screen is, and what it may ask of the window around it."""

from pathlib import Path
from typing import Protocol

from client.audio.speaker import Speaker
from client.devices.hub import Devices
from client.draw.canvas import Canvas
from client.plan import Options
from client.storage.settings import SettingsStore

FRAME_MS = 1000 / 60
"""What `Screen.update` returns while something moves."""


class Shell(Protocol):
    """The window, as screens see it. Only `wake` may be called from another thread."""

    store: SettingsStore
    speaker: Speaker
    devices: Devices
    options: Options
    data_dir: Path

    def push(self, screen: "Screen") -> None:
        """Show `screen` on top of the others."""

    def pop(self) -> None:
        """Close the top screen; closing the last one quits."""

    def replace(self, screen: "Screen") -> None:
        """Close the top screen and show `screen` in its place."""

    def reveal(self, screen: "Screen") -> None:
        """Close every screen above `screen`."""

    def toast(self, message: str, *, error: bool = False) -> None:
        """Show a notice over every screen for a few seconds."""

    def apply_settings(self) -> None:
        """Make vsync, full screen and the volume follow the settings."""

    def copy(self, text: str) -> None:
        """Put `text` on the clipboard."""

    def paste(self) -> str:
        """Return the text on the clipboard."""

    def wake(self) -> None:
        """Ask for an update and a frame at once."""

    def quit(self) -> None:
        """Close every screen, then the window."""


class Screen:
    """One page of the game. Input goes to the top screen, and a frame follows it at once.

    Mouse positions are in canvas units. Only the left button presses, drags and releases.
    """

    overlay = False
    """Whether the screen below is still updated and drawn, dimmed, behind this one."""

    runs_covered = False
    """Whether this one is updated even while it cannot be seen."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def update(self, now_ms: float) -> float | None:
        """Move on to `now_ms`; return the ms until the next frame, or None if all is still."""
        return None

    def draw(self, canvas: Canvas) -> None:
        """Draw everything visible, over the theme's background."""

    def on_input(self, name: str, pressed: bool) -> None:
        """Take a key or gamepad button, such as "SPACE" or "PAD1_A". A held one does not repeat."""

    def on_input_lost(self) -> None:
        """Learn that a gamepad was unplugged; what it held is already released."""

    def on_text(self, text: str) -> None:
        """Take typed text."""

    def on_text_motion(self, motion: int) -> None:
        """Take a `pyglet.window.key.MOTION_*` editing key, which repeats while it is held."""

    def on_mouse_motion(self, x: float, y: float) -> None:
        """Follow the pointer."""

    def on_mouse_press(self, x: float, y: float) -> None:
        """Take a click."""

    def on_mouse_drag(self, x: float, y: float) -> None:
        """Follow the pointer while its button is down."""

    def on_mouse_release(self, x: float, y: float) -> None:
        """Take the end of a click or drag."""

    def on_mouse_scroll(self, x: float, y: float, steps: float) -> None:
        """Take the wheel; positive `steps` are upwards."""

    def on_cover(self) -> None:
        """Learn that another screen went on top and now takes the input."""

    def on_reveal(self) -> None:
        """Learn that this is the top screen again."""

    def close(self) -> None:
        """Let go of processes, sockets and files. Called once, however the screen goes."""
