"""The stack of screens in a window: the input that reaches them, and when frames are drawn.

A frame is drawn at once after any input, and on a timer only while a screen says that it moves.
"""

import math
import sys
from collections.abc import Callable

import pyglet.app
import pyglet.clock
from pyglet.event import EVENT_HANDLED
from pyglet.window import Window, mouse

from client.audio.speaker import Speaker
from client.devices.hub import Devices
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.renderer import Renderer
from client.draw.toasts import Toasts
from client.plan import Options
from client.screens.base import Screen
from client.storage.settings import SettingsError, SettingsStore
from shared import clock

FULL_SCREEN_KEY = "F11"
WHEEL_UP = -1 if sys.platform == "darwin" else 1  # pyglet turns the sign over there.


class WindowShell:
    """The `Shell` that screens see, over a pyglet window."""

    def __init__(self, window: Window, store: SettingsStore, options: Options) -> None:
        self.store = store
        self.speaker = Speaker(options.audio)
        self.options = options
        self.data_dir = options.data_dir
        self.screens: list[Screen] = []
        self.canvas = Canvas()
        self._window = window
        self._renderer = Renderer(window)
        self._toasts = Toasts()
        window.register_event_type("on_wake")
        window.push_handlers(
            on_wake=self._request_frame,
            on_close=self._on_close,
            on_expose=self._repaint,
            on_activate=self._repaint,  # macOS may not show a frame drawn before this.
            on_resize=lambda _width, _height: self._repaint(),
            on_text=lambda text: self._tell(lambda top: top.on_text(text)),
            on_text_motion=lambda motion: self._tell(lambda top: top.on_text_motion(motion)),
            on_mouse_motion=self._on_mouse_motion,
            on_mouse_press=self._on_mouse_press,
            on_mouse_drag=self._on_mouse_drag,
            on_mouse_release=self._on_mouse_release,
            on_mouse_scroll=self._on_mouse_scroll,
        )
        # While Windows drags the window, pyglet calls this; its own would swap in a stale picture.
        window.draw = self.frame
        self.devices = Devices(window, self)
        self.apply_settings()

    def push(self, screen: Screen) -> None:
        self._tell(lambda top: top.on_cover())
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()
        self._tell(lambda top: top.on_reveal())
        if not self.screens:
            self.quit()

    def replace(self, screen: Screen) -> None:
        old, self.screens[-1] = self.screens[-1], screen
        old.close()
        self._request_frame()

    def reveal(self, screen: Screen) -> None:
        while self.screens[-1] is not screen:
            self.pop()

    def toast(self, message: str, *, error: bool = False) -> None:
        self._toasts.add(message, error, clock.now_ms())
        self._request_frame()

    def apply_settings(self) -> None:
        settings = self.store.settings
        self.speaker.volume = settings.volume
        if settings.fullscreen != self._window.fullscreen:
            # Left to itself, pyglet brings a window on a Retina display back twice as large.
            size = (None, None) if settings.fullscreen else self._window.get_requested_size()
            self._window.set_fullscreen(settings.fullscreen, width=size[0], height=size[1])
            self._window.activate()
            self._repaint()
        if settings.vsync != self._window.vsync:
            self._window.set_vsync(settings.vsync)

    def copy(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def paste(self) -> str:
        return str(self._window.get_clipboard_text())

    def wake(self) -> None:
        pyglet.app.platform_event_loop.post_event(self._window, "on_wake")

    def quit(self) -> None:
        # Posted, so that it also counts when the event loop has not started yet.
        pyglet.app.platform_event_loop.post_event(self._window, "on_close")

    def close(self) -> None:
        """Close every screen, the top one first."""
        pyglet.clock.unschedule(self.frame)
        if self.screens:
            try:
                self.screens.pop().close()
            finally:
                self.close()

    def frame(self, _elapsed_s: float = 0) -> None:
        """Update and draw what is visible, and set the timer if anything moves."""
        pyglet.clock.unschedule(self.frame)
        now_ms = clock.now_ms()
        visible = self._visible()
        running = [screen for screen in self.screens if screen.runs_covered or screen in visible]
        waits = [screen.update(now_ms) for screen in running if screen in self.screens]
        waits.append(self._toasts.update(now_ms))
        size = self._window.get_framebuffer_size()
        if self.screens and min(size) > 0:
            self.canvas.begin(*size)
            for depth, screen in enumerate(self._visible()):
                if depth:
                    self.canvas.rect(self.canvas.bounds, theme.SCRIM)
                screen.draw(self.canvas)
            self._toasts.draw(self.canvas)
            self._renderer.show(self.canvas.meshes, size)
        wait_ms = min((wait for wait in waits if wait is not None), default=math.inf)
        if wait_ms < math.inf:
            pyglet.clock.schedule_once(self.frame, max(wait_ms, 1) / 1000)

    def on_input(self, name: str, pressed: bool) -> None:
        if name != FULL_SCREEN_KEY:
            self._tell(lambda top: top.on_input(name, pressed))
        elif not pressed:  # The switch may replace the window, which would lose the release.
            self._toggle_full_screen()

    def on_input_lost(self) -> None:
        self._tell(lambda top: top.on_input_lost())

    def _toggle_full_screen(self) -> None:
        try:
            self.store.set("fullscreen", not self._window.fullscreen)
            self.store.save()
        except SettingsError as error:
            self.toast(str(error), error=True)
        self.apply_settings()

    def _visible(self) -> list[Screen]:
        lowest = len(self.screens) - 1
        while lowest > 0 and self.screens[lowest].overlay:
            lowest -= 1
        return self.screens[lowest:]

    def _tell(self, news: Callable[[Screen], None]) -> None:
        if self.screens:
            news(self.screens[-1])
        self._request_frame()

    def _request_frame(self) -> None:
        """Draw as soon as the events that are already waiting have been handled."""
        pyglet.clock.unschedule(self.frame)
        pyglet.clock.schedule_once(self.frame, 0)
        # Windows and macOS would otherwise sleep on until their old timeout.
        pyglet.app.platform_event_loop.notify()

    def _repaint(self) -> bool:
        self._renderer.forget()
        self._request_frame()
        return EVENT_HANDLED

    def _on_close(self) -> bool:
        pyglet.app.exit()
        return EVENT_HANDLED

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return x / self.canvas.scale, self.canvas.height - y / self.canvas.scale

    def _on_mouse_motion(self, x: float, y: float, *_rest: float) -> None:
        self._tell(lambda top: top.on_mouse_motion(*self._point(x, y)))

    def _on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button == mouse.LEFT:
            self._tell(lambda top: top.on_mouse_press(*self._point(x, y)))

    def _on_mouse_drag(self, x: float, y: float, _dx: int, _dy: int, buttons: int, _: int) -> None:
        if buttons & mouse.LEFT:
            self._tell(lambda top: top.on_mouse_drag(*self._point(x, y)))

    def _on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button == mouse.LEFT:
            self._tell(lambda top: top.on_mouse_release(*self._point(x, y)))

    def _on_mouse_scroll(self, x: float, y: float, _across: float, steps: float) -> None:
        self._tell(lambda top: top.on_mouse_scroll(*self._point(x, y), steps * WHEEL_UP))
