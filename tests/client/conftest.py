"""Lets pyglet draw with no display. This must be set before it is first asked for a window."""

import sys

import pyglet

pyglet.options.headless = sys.platform == "linux"
pyglet.options.shadow_window = False
# Windows' driver calls Python from a thread of its own, which can crash `tracemalloc.stop`.
pyglet.options.audio = ("silent",)
