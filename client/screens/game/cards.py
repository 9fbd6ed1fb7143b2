"""Small pieces of the game screen: a notice over the wells, and the keys spelled out."""

from client.devices.mapper import Mapper
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.theme import Color
from shared.engine.keys import Action
from shared.engine.rules import Rules

NOTICE_WIDTH = 520
_PADDING = 26


def draw_notice(canvas: Canvas, title: str, detail: str, color: Color = theme.ACCENT) -> Rect:
    """Draw a card in the middle of the window, and return its place."""
    width = NOTICE_WIDTH - 2 * _PADDING
    text_height = len(canvas.wrap(detail, width)) * theme.BODY * 1.4
    card = canvas.bounds.centered(NOTICE_WIDTH, 2 * _PADDING + 44 + text_height)
    canvas.rect(card, theme.PANEL, theme.RADIUS)
    canvas.outline(card, color, theme.RADIUS, 2)
    x, y = card.center_x, card.y + _PADDING + 16
    canvas.text(title, x, y, theme.HEADING, color, align="center", bold=True, max_width=width)
    canvas.paragraph(detail, Rect(x - width / 2, y + 28, width, text_height), align="center")
    return card


def draw_strip(canvas: Canvas, text: str) -> None:
    """Draw one line along the foot of the window, where it hides no well."""
    width = min(canvas.measure(text, 17) + 42, canvas.width - 2 * theme.MARGIN)
    strip = Rect((canvas.width - width) / 2, canvas.height - 44, width, 36)
    canvas.panel(strip, theme.RAISED, theme.WARNING)
    canvas.text(text, strip.center_x, strip.center_y, 17, align="center", max_width=width - 24)


def piece_keys(mapper: Mapper, rules: Rules, seat: int = 0) -> list[tuple[str, str]]:
    """Return (what it does, its keys) for the keys that steer a piece under `rules`."""

    def keys(*actions: Action) -> str:
        return " ".join(mapper.label(action, seat).partition(" / ")[0] for action in actions)

    turns = [("Turn", keys(Action.CCW, Action.CW))]
    if not rules.movement.anticlockwise_only:
        turns.append(("Flip", keys(Action.FLIP)))
    return [
        ("Move", keys(Action.LEFT, Action.RIGHT)),
        ("Soft drop", keys(Action.SOFT_DROP)),
        ("Hard drop", keys(Action.HARD_DROP)),
        *turns,
        *[("Hold", keys(Action.HOLD))] * rules.dealing.hold,
    ]
