"""Every key and gamepad of a window as one stream of named presses and releases."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Protocol

from pyglet.event import EVENT_HANDLED

from client.devices.gamepad import Gamepad
from client.devices.keyboard import COMMAND_KEYS, changes_with_shift, key_name
from client.storage.input_names import MAX_PADS

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2
    from pyglet.window import BaseWindow

_log = logging.getLogger(__name__)


class Listener(Protocol):
    def on_input(self, name: str, pressed: bool) -> None:
        """Take a press or a release. For each name they alternate, starting with a press."""

    def on_input_lost(self) -> None:
        """Learn that a gamepad was unplugged. What it held is already released."""


class Devices:
    """Listens to pyglet; its `on_` methods are pyglet's events."""

    def __init__(self, window: "BaseWindow", listener: Listener) -> None:
        self.held: set[str] = set()
        self._window = window
        self._listener = listener
        self._symbols_down: set[int] = set()
        self._pads: dict[Controller, Gamepad] = {}
        self._manager: ControllerManager | None = None
        self._focused = True
        window.push_handlers(
            self.on_key_press, self.on_key_release, self.on_activate, self.on_deactivate
        )

    @property
    def has_gamepad(self) -> bool:
        return bool(self._pads)

    def find_gamepads(self) -> None:
        """Open the gamepads, now and as they are plugged in. It is slow: draw a frame first."""
        try:
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
        except Exception as error:  # No /dev/input, or an XInput library that lacks a function.
            _log.debug("No gamepads: %s", error)
            return
        self._manager.push_handlers(self.on_connect, self.on_disconnect)
        for controller in self._manager.get_controllers():
            self.on_connect(controller)

    def on_key_press(self, symbol: int | None, _modifiers: int) -> bool | None:
        if symbol is not None:  # On macOS, a key that pyglet does not know.
            self._symbols_down.add(symbol)
            self._report(key_name(symbol), True)
        return EVENT_HANDLED  # Or pyglet would close the window on Esc.

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        if symbol is None:
            return
        if symbol in COMMAND_KEYS:
            # macOS reports no release while Command is down, so the V of a paste would stick.
            self._release_keys(set(self._symbols_down))
        elif symbol in self._symbols_down:
            self._release_keys({symbol})
        elif changes_with_shift(symbol):
            # On X11 a comma pressed before Shift is released as "<", and would stick.
            self._release_keys(set(filter(changes_with_shift, self._symbols_down)))

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False
        self._release_keys(set(self._symbols_down))
        self._release({*self.held})

    def on_connect(self, controller: "Controller") -> None:
        # The lowest free number, so a gamepad that is plugged back in gets its seat again.
        taken = {pad.number for pad in self._pads.values()}
        number = next(number for number in count(1) if number not in taken)
        if controller in self._pads or number > MAX_PADS:
            return
        try:
            if not controller.device.is_open:  # Windows offers a replugged one still open.
                controller.open()
        except Exception as error:  # Each platform raises a kind of its own.
            _log.warning("Cannot open the gamepad %r: %s", controller.name, error)
            return
        self._pads[controller] = Gamepad(number)
        controller.push_handlers(**self._pad_handlers())

    def on_disconnect(self, controller: "Controller") -> None:
        if pad := self._pads.pop(controller, None):
            controller.remove_handlers(**self._pad_handlers())
            self._release(pad.held)
            self._listener.on_input_lost()

    def _pad_handlers(self) -> dict[str, Callable[..., None]]:
        return {
            "on_button_press": self._on_button_press,
            "on_button_release": self._on_button_release,
            "on_trigger_motion": self._on_push,
            "on_dpad_motion": self._on_dpad,
            "on_stick_motion": self._on_point,
        }

    def _on_button_press(self, controller: "Controller", button: str) -> None:
        self._on_push(controller, button, 1)

    def _on_button_release(self, controller: "Controller", button: str) -> None:
        self._on_push(controller, button, 0)

    def _on_dpad(self, controller: "Controller", way: "Vec2") -> None:
        self._on_point(controller, "dpad", way)

    def _on_push(self, controller: "Controller", control: str, amount: float) -> None:
        with self._changes_of(controller) as pad:
            pad.push(control, amount)

    def _on_point(self, controller: "Controller", control: str, way: "Vec2") -> None:
        with self._changes_of(controller) as pad:
            pad.point(control, way.x, way.y)

    @contextmanager
    def _changes_of(self, controller: "Controller") -> Iterator[Gamepad]:
        pad = self._pads[controller]
        before = pad.held
        yield pad
        self._release(before - pad.held)
        if self._focused:  # Unlike keys, buttons reach every window.
            for name in sorted(pad.held - before):
                self._report(name, True)

    def _release_keys(self, symbols: set[int]) -> None:
        self._symbols_down -= symbols
        # pyglet on X11 keeps its own set, and swallows the press of a key that it thinks is down.
        getattr(self._window, "pressed_keys", set()).difference_update(symbols)
        self._release(set(map(key_name, symbols)))

    def _release(self, names: set[str]) -> None:
        for name in sorted(names):
            self._report(name, False)

    def _report(self, name: str, pressed: bool) -> None:
        if pressed != (name in self.held):
            self.held ^= {name}
            self._listener.on_input(name, pressed)
