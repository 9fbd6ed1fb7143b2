"""The window's icon: a piece in each player's colour."""

from pyglet.image import ImageData

from client.draw import theme

_PICTURE = ("0...", "00.1", "0.11", "...1")
_CELL = 16


def icon() -> ImageData:
    inks = {".": bytes(4), "0": bytes(theme.SEATS[0]), "1": bytes(theme.SEATS[1])}
    size = len(_PICTURE) * _CELL
    lines = (b"".join(inks[mark] * (_CELL - 2) + bytes(8) for mark in row) for row in _PICTURE)
    pixels = b"".join(line * (_CELL - 2) + bytes(8 * size) for line in lines)
    return ImageData(size, size, "RGBA", pixels, pitch=-4 * size)
