"""The colours and sizes that every screen shares."""

Color = tuple[int, int, int, int]

BACKGROUND: Color = (13, 15, 26, 255)
PANEL: Color = (23, 27, 44, 255)
RAISED: Color = (35, 41, 65, 255)
BORDER: Color = (56, 65, 100, 255)
WELL: Color = (5, 6, 12, 255)
SCRIM: Color = (5, 6, 12, 200)

TEXT: Color = (236, 240, 252, 255)
MUTED: Color = (148, 158, 192, 255)
FAINT: Color = (98, 108, 144, 255)
WHITE: Color = (255, 255, 255, 255)

ACCENT: Color = (64, 208, 255, 255)
GOOD: Color = (96, 226, 140, 255)
WARNING: Color = (255, 196, 64, 255)
DANGER: Color = (255, 76, 100, 255)
SEATS: tuple[Color, Color] = (ACCENT, (255, 138, 76, 255))

TITLE = 44
HEADING = 28
BODY = 20
SMALL = 15

RADIUS = 8
MARGIN = 32


def faded(color: Color, opacity: float) -> Color:
    """Return `color` made see-through: 0 is invisible and 1 leaves it as it is."""
    return (*color[:3], round(color[3] * min(1.0, max(0.0, opacity))))


def mixed(start: Color, end: Color, share: float) -> Color:
    """Return the colour that lies `share` of the way from `start` to `end`."""
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha
