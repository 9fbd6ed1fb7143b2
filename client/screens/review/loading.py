"""Plays a replay through in short slices, so that no file can freeze the window."""

from collections.abc import Callable

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from shared import clock
from shared.replay.format import Replay, ReplayError
from shared.replay.playback import Stretch, play_through

SLICE_MS = 30


class Loading:
    """Feeds each stretch to `take`."""

    def __init__(self, replay: Replay, take: Callable[[Stretch], None]) -> None:
        self.done = False
        self._problem = ""
        self._take = take
        self._stretches = play_through(replay)
        self._lengths = [tape.outcome.tick for tape in replay.tapes]
        self._share = 0.0

    def update(self) -> float | None:
        """Do a slice of the work, and return the wait until the next, if there is one."""
        if self.done or self._problem:
            return None
        until_ms = clock.now_ms() + SLICE_MS
        try:
            for stretch in self._stretches:
                self._take(stretch)
                if clock.now_ms() >= until_ms:
                    played = sum(self._lengths[: stretch.round.number]) + stretch.round.tick
                    self._share = played / max(1, sum(self._lengths))
                    return 0
        except ReplayError as error:
            self._problem = f"This cannot be shown: {error}."
        self.done = not self._problem
        return None

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """Show how far it has come, or why it stopped."""
        if self._problem:
            text = rect.centered(min(rect.width, 640), 120)
            canvas.paragraph(self._problem, text, color=theme.DANGER, align="center")
        else:
            bar = rect.centered(280, 6)
            canvas.rect(bar, theme.RAISED, 3)
            canvas.rect(bar._replace(width=bar.width * self._share), theme.ACCENT, 3)
