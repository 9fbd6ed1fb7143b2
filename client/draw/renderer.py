"""Puts a frame's meshes on the screen, repainting as few pixels as the driver allows.

A graphics card repaints the whole window in no time. Software OpenGL pays for every pixel, twice:
to shade it and to copy it to the display. There, only the parts that differ from the last frame
are shaded and copied.
"""

import sys
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

from pyglet import gl
from pyglet.graphics.shader import Shader as Stage
from pyglet.graphics.shader import ShaderProgram
from pyglet.window import BaseWindow

from client.draw import shaders, theme
from client.draw.mesh import VERTEX, Bounds, Mesh, enclosing

PATCH_COST_PIXELS = 20_000
"""Repainting one more patch costs about as much as this many more pixels."""

_ATTRIBUTES = (
    (2, gl.GL_FLOAT, 0),
    (2, gl.GL_FLOAT, 8),
    (4, gl.GL_UNSIGNED_BYTE, 16),
    (4, gl.GL_FLOAT, 20),
)


def changed_patches(before: list[Mesh], after: list[Mesh]) -> list[Bounds]:
    """Return a few rectangles that cover every pixel in which two frames can differ."""
    changed = set(before).symmetric_difference(after)
    kept_before = [mesh for mesh in before if mesh not in changed]
    if kept_before != [mesh for mesh in after if mesh not in changed]:
        return [enclosing(mesh.bounds for mesh in before + after)]
    patches: list[Bounds] = []
    for bounds in sorted({mesh.bounds for mesh in changed}):
        for patch in patches[::-1]:
            if both := _worth_joining(patch, bounds):
                patches.remove(patch)
                bounds = both
        patches.append(bounds)
    return patches


def _worth_joining(one: Bounds, other: Bounds) -> Bounds | None:
    """Return a patch around two others, if it is no dearer to repaint than they are."""
    (l1, t1, r1, b1), (l2, t2, r2, b2) = one, other
    # Spelled out, because `min` and `max` would be most of the cost of a busy frame.
    left, top = l1 if l1 < l2 else l2, t1 if t1 < t2 else t2
    right, bottom = r1 if r1 > r2 else r2, b1 if b1 > b2 else b2
    apart = (r1 - l1) * (b1 - t1) + (r2 - l2) * (b2 - t2) + PATCH_COST_PIXELS
    return (left, top, right, bottom) if (right - left) * (bottom - top) <= apart else None


def _patch_copier(window: BaseWindow) -> Callable[[int, int, int, int], None] | None:
    """Return a way to show part of the back buffer and keep the rest, under software Mesa on X."""
    if sys.platform != "linux" or not hasattr(window.context, "glx_window"):
        return None
    from ctypes import POINTER, c_int

    from pyglet.gl import glx
    from pyglet.gl.lib import link_GLX

    context: Any = window.context
    in_software = "llvmpipe" in context.get_info().get_renderer()
    if not (in_software and context.config.glx_info.have_extension("GLX_MESA_copy_sub_buffer")):
        return None
    arguments = [POINTER(glx.Display), glx.GLXDrawable, c_int, c_int, c_int, c_int]
    copy = cast(Any, link_GLX)("glXCopySubBufferMESA", None, arguments)
    return lambda *patch: copy(context.x_display, context.glx_window, *patch)


class Renderer:
    """Owns the window's OpenGL state."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._programs: dict[shaders.Shader, ShaderProgram] = {}
        self._shown: list[Mesh] | None = None
        self._size = (0, 0)
        self._copy_patch = _patch_copier(window)
        self._array, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._array)
        gl.glGenBuffers(1, self._buffer)
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for index, (count, kind, offset) in enumerate(_ATTRIBUTES):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, count, kind, kind != gl.GL_FLOAT, VERTEX.size, offset)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(*(channel / 255 for channel in theme.BACKGROUND))

    def forget(self) -> None:
        """Note that the window lost its picture, so that the next frame is painted whole."""
        self._shown = None

    def show(self, meshes: list[Mesh], size: tuple[int, int]) -> None:
        """Make the window show `meshes`; do nothing if it already does."""
        if size != self._size:
            self._size, self._shown = size, None
            gl.glViewport(0, 0, *size)
            for program in self._programs.values():
                program["framebuffer"] = size
        before, self._shown = self._shown, meshes
        if meshes == before:
            return
        whole = (0, 0, *size)
        if self._copy_patch is None or before is None:
            self._paint(meshes, whole)
            self._window.flip()
        if self._copy_patch:
            # Mesa notices a new size only at a swap, which may also spoil the buffer: paint again.
            patches = [whole] if before is None else changed_patches(before, meshes)
            for patch in patches:  # From the left, so the player's own well waits for no other.
                if painted := self._paint(meshes, patch):
                    self._copy_patch(*painted)

    def _paint(self, meshes: list[Mesh], patch: Bounds) -> tuple[int, int, int, int] | None:
        """Repaint `patch`, and return its visible part as OpenGL measures it."""
        width, height = self._size
        left, top = max(patch[0], 0), max(patch[1], 0)
        right, bottom = min(patch[2], width), min(patch[3], height)
        if left >= right or top >= bottom:
            return None
        runs = [
            run
            for mesh in meshes
            if (at := mesh.bounds)[0] < right and at[2] > left and at[1] < bottom and at[3] > top
            for run in mesh.runs
        ]
        scissor = (left, height - bottom, right - left, bottom - top)
        gl.glScissor(*scissor)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        vertices = b"".join([run.vertices for run in runs])
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)  # pyglet binds its own on a resize.
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(vertices), vertices, gl.GL_STREAM_DRAW)
        first = 0
        for (shader, texture), alike in groupby(runs, key=itemgetter(0, 1)):
            count = sum([len(run.vertices) for run in alike]) // VERTEX.size
            gl.glUseProgram(self._program(shader).id)
            if texture:
                gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glDrawArrays(gl.GL_TRIANGLES, first, count)
            first += count
        return scissor

    def _program(self, shader: shaders.Shader) -> ShaderProgram:
        if shader not in self._programs:
            fragment = Stage(shaders.FRAGMENTS[shader], "fragment")
            self._programs[shader] = ShaderProgram(Stage(shaders.VERTEX, "vertex"), fragment)
            self._programs[shader]["framebuffer"] = self._size
        return self._programs[shader]
