"""The client with a stopwatch on each frame: `python -m tests.benchmarks.timed_client OUT FLAG...`.

OUT gets a line a frame: the milliseconds of CPU time in Python, and in OpenGL's drawing.
"""

import sys
import time
from pathlib import Path

from client import app, cli  # First, since it sets pyglet's options.

spent_ms = {"frame": 0, "drawing": 0}


def timed(function, account):
    def call(*arguments):
        start = time.thread_time()
        function(*arguments)
        spent_ms[account] += (time.thread_time() - start) * 1000

    return call


def main(out, *flags):
    open_window, lines = app.open_window, []

    def open_timed_window(vsync):
        window = open_window(vsync)
        from pyglet import gl

        from client.draw import renderer
        from client.screens.window import WindowShell

        gl.glClear, gl.glDrawArrays = (timed(f, "drawing") for f in (gl.glClear, gl.glDrawArrays))
        window.flip = timed(window.flip, "drawing")
        copy_patch = renderer._patch_copier(window)
        renderer._patch_copier = lambda _: copy_patch and timed(copy_patch, "drawing")
        frame = timed(WindowShell.frame, "frame")

        def noted_frame(*arguments):
            spent_ms.update(frame=0, drawing=0)
            frame(*arguments)
            lines.append(f"{spent_ms['frame'] - spent_ms['drawing']} {spent_ms['drawing']}\n")

        WindowShell.frame = noted_frame
        return window

    app.open_window = open_timed_window
    cli.main(flags)
    Path(out).write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
