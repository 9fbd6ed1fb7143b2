"""Playing sounds by name, off the path from a key to its pixels."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

import pyglet.clock

from client.audio.sounds import SOUNDS
from client.audio.synth import render

if TYPE_CHECKING:
    from client.audio.output import Output

# Long enough that the frame a key asks for is drawn before the sound thread wakes.
_AFTER_THE_FRAME_S = 0.001
_BETWEEN_RENDERS_S = 0.015


@cache
def _samples(name: str) -> bytes:
    return render(SOUNDS[name])


class Speaker:
    """Plays the game's sounds, or nothing when disabled or when there is no sound device."""

    def __init__(self, enabled: bool = True) -> None:
        self.volume = 100
        self._enabled = enabled
        self._wanted: set[str] = set()

    def play(self, name: str) -> None:
        """Start a sound once this frame is drawn. Asking twice in a frame plays it once."""
        if name not in SOUNDS:
            raise KeyError(name)
        if self._enabled and self.volume:
            if not self._wanted:
                pyglet.clock.schedule_once(self._play_wanted, _AFTER_THE_FRAME_S)
            self._wanted.add(name)

    def warm_up(self) -> None:
        """Open the device and make the sounds ahead of need, one at a time between frames."""
        if self._enabled:
            pyglet.clock.schedule_once(self._render_next, _BETWEEN_RENDERS_S, list(SOUNDS))

    @cached_property
    def _output(self) -> "Output | None":
        from client.audio.output import open_output  # The import itself opens the device.

        output = open_output()
        self._enabled = output is not None
        return output

    def _render_next(self, _elapsed_s: float, names: list[str]) -> None:
        if names and self._output:
            _samples(names[0])
            pyglet.clock.schedule_once(self._render_next, _BETWEEN_RENDERS_S, names[1:])

    def _play_wanted(self, _elapsed_s: float) -> None:
        wanted, self._wanted = self._wanted, set()
        if self._output:
            for name in wanted:
                self._output.play(_samples(name), (self.volume / 100) ** 2)  # Ears hear ratios.
