"""Text as glyph triangles: choosing fonts, measuring, and cutting to fit."""

import sys
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate, chain

import pyglet.font
from pyglet.font.base import Font, Glyph, GlyphPosition, get_grapheme_clusters

from client.draw.mesh import Bounds, Mesh, Run, enclosing, quad
from client.draw.shaders import Shader
from client.draw.theme import Color

FAMILIES = {
    "win32": ("Segoe UI",),
    "darwin": ("Helvetica Neue",),
}.get(sys.platform, ("Inter", "Noto Sans", "Nimbus Sans", "Liberation Sans", "DejaVu Sans"))
# Windows and macOS find missing characters by themselves; FreeType has to be told where to look.
FALLBACKS = ("DejaVu Sans", "Noto Sans CJK SC", "Droid Sans Fallback", "Noto Emoji", "Symbola")
USES_FREETYPE = sys.platform not in ("win32", "darwin")
CAP_HEIGHT = 0.72
ELLIPSIS = "…"
UNKNOWN = "◊"
MAX_CHARACTERS = 400

if USES_FREETYPE:
    from pyglet.font.freetype import FreeTypeFont, FreeTypeGlyphRenderer

    class _QuickGlyphRenderer(FreeTypeGlyphRenderer):
        """pyglet widens a glyph pixel by pixel, which makes a large new letter cost a frame."""

        def _expand_to_rgba(self, data: bytes, src_format: str, dst_format: str) -> bytes:
            pixels = bytearray(b"\xff" * (4 * len(data)))
            pixels[3::4] = bytes(data)
            return bytes(pixels)

    FreeTypeFont.glyph_renderer_class = _QuickGlyphRenderer


@cache
def _installed(family: str) -> bool:
    return pyglet.font.have_font(family)


def _load(family: str | None, pixels: int, bold: bool) -> Font:
    return pyglet.font.load(family, pixels, weight="bold" if bold else "normal", dpi=72)


def drawable(text: str) -> str:
    """Return `text` as one line: control characters become spaces and invisible ones go."""
    text = text[:MAX_CHARACTERS]
    if text.isascii() and text.isprintable():
        return text
    shown = (c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    return "".join(c if c.isprintable() else " " for c in shown if c != "\ufe0f")


class Typeface:
    """One size and weight of the game's font."""

    def __init__(self, pixels: int, bold: bool) -> None:
        self._pixels = pixels
        self._bold = bold
        self.width = lru_cache(maxsize=1024)(self._width)
        self._font = _load(next(filter(_installed, FAMILIES), None), pixels, bold)

    def _width(self, text: str) -> int:
        placed = self._glyphs(drawable(text))
        return sum(round(glyph.advance + shift.x_advance) for glyph, shift in placed)

    def fitted(self, text: str, max_width: float) -> str:
        """Return `text`, cut and ended with an ellipsis if it is too wide."""
        text = drawable(text)
        if self.width(text) <= max_width:
            return text
        room = max_width - self.width(ELLIPSIS)
        ends = list(accumulate(self.width(character) for character in text))
        return text[: bisect_right(ends, room)].rstrip() + ELLIPSIS

    def mesh(self, text: str, x: int, middle: float, color: Color) -> Mesh:
        """Lay out drawable `text` from `x`, with its capitals centred on `middle`."""
        baseline = round(middle + self._pixels * CAP_HEIGHT / 2)
        boxes: list[Bounds] = [(x, baseline, x, baseline)]
        by_texture: dict[int, list[bytes]] = {}
        for glyph, shift in self._glyphs(text):
            left, low, right, high = map(round, glyph.vertices)
            pen, line = x + round(shift.x_offset), baseline - round(shift.y_offset)
            boxes.append((pen + left, line - high, pen + right, line - low))
            corners = glyph.tex_coords
            atlas = (corners[9], corners[10], corners[3], corners[4])
            vertices = quad(boxes[-1], atlas, color, (0, 0, 0, 0))
            by_texture.setdefault(glyph.owner.id, []).append(vertices)
            x += round(glyph.advance + shift.x_advance)
        runs = (Run(Shader.GLYPH, atlas, b"".join(quads)) for atlas, quads in by_texture.items())
        return Mesh(enclosing(boxes), runs)

    def _glyphs(self, text: str) -> list[tuple[Glyph, GlyphPosition]]:
        if USES_FREETYPE and not text.isascii():
            text = "".join(c if self._find(c) else UNKNOWN for c in text)
        elif sys.platform == "darwin" and not text.isascii():
            # A lone accent has no width, and pyglet would read from a bitmap that was never made.
            clusters = get_grapheme_clusters(text)
            text = "".join(c for c in clusters if c.isascii() or self._font.get_text_size(c)[0] > 1)
        return list(zip(*self._font.get_glyphs(text), strict=False))

    def _find(self, character: str) -> bool:
        """Say if FreeType can draw `character`, opening the large fallback fonts only at need."""
        fallbacks = (
            _load(name, self._pixels, self._bold) for name in FALLBACKS if _installed(name)
        )
        for font in chain([self._font], self._font.fallbacks, fallbacks):
            if isinstance(font, FreeTypeFont) and font.face.get_character_index(character):
                if font is not self._font and font not in self._font.fallbacks:
                    self._font.add_fallback(font)
                return True
        return False
