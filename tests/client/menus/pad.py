"""A stand-in for one of pyglet's controllers."""

from pyglet.event import EventDispatcher
from pyglet.math import Vec2

_WAYS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Pad(EventDispatcher):
    name = "Stand-in"
    is_open = False

    def open(self):
        assert not self.is_open
        self.is_open = True

    @property
    def device(self):
        return self

    def dpad(self, *points):
        for point in points:
            self.dispatch_event("on_dpad_motion", self, Vec2(*point))

    def stick(self, *points):
        for point in points:
            self.dispatch_event("on_stick_motion", self, "leftstick", Vec2(*point))

    def tap(self, control):
        if control in _WAYS:
            self.dpad(_WAYS[control], (0, 0))
        else:
            self.dispatch_event("on_button_press", self, control)
            self.dispatch_event("on_button_release", self, control)


for _event in ("button_press", "button_release", "stick_motion", "dpad_motion", "trigger_motion"):
    Pad.register_event_type(f"on_{_event}")
