"""Small pieces of the game screen: a notice over the wells, and the keys spelled out."""

from collections.abc import Sequence

from client.devices.mapper import Command, Mapper
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.theme import Color
from shared.engine.keys import Action
from shared.engine.rules import Rules

KeyRow = tuple[str, list[str]]
"""What some keys do, and their names."""

NOTICE_WIDTH = 520
KEY_ROW_HEIGHT = 28
_PADDING = 26
_SYMBOLS = {
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
    "Comma": ",",
    "Period": ".",
    "Slash": "/",
}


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
    """Draw one line along the top of the window, where it hides no well."""
    width = min(canvas.measure(text, 17) + 42, canvas.width - 2 * theme.MARGIN)
    strip = Rect((canvas.width - width) / 2, 12, width, 42)
    canvas.panel(strip, theme.RAISED, theme.WARNING)
    canvas.text(text, strip.center_x, strip.center_y, 17, align="center", max_width=width - 24)


def draw_key_rows(canvas: Canvas, column: Rect, rows: list[KeyRow]) -> None:
    """Draw each (what it does, its keys) on a line of `column`, from the top."""
    for index, (what, keys) in enumerate(rows):
        y, right = column.y + (index + 0.5) * KEY_ROW_HEIGHT, column.right
        for name in reversed(keys):
            width = min(
                max(24, canvas.measure(name, theme.SMALL, bold=True) + 14), column.width / 3
            )
            cap = Rect(right - width, y - 12, width, 24)
            canvas.rect(cap, theme.RAISED, 5)
            canvas.text(
                name, cap.center_x, y, theme.SMALL, align="center", bold=True, max_width=width - 4
            )
            right = cap.x - 4
        canvas.text(what, column.x, y, theme.SMALL, theme.MUTED, max_width=right - column.x)


def draw_keys_in_well(canvas: Canvas, board: Board, rows: list[KeyRow]) -> None:
    """Show a player their keys, low in a well that is still empty."""
    height = KEY_ROW_HEIGHT * len(rows) + 16
    card = Rect(board.well.center_x - 105, board.well.bottom - height - 12, 210, height)
    if card.width <= board.well.width:
        canvas.rect(card, theme.PANEL, theme.RADIUS)
        draw_key_rows(canvas, card.inset(12, 8), rows)


def key_names(mapper: Mapper, actions: Sequence[Action | Command], seat: int = 0) -> list[str]:
    """Return the first key of each action, as short as it can be spelled."""
    firsts = (mapper.label(action, seat).partition(" / ")[0] for action in actions)
    return [_SYMBOLS.get(name, name) for name in firsts]


def piece_keys(mapper: Mapper, rules: Rules, seat: int = 0) -> list[KeyRow]:
    """Return the keys that steer a piece under `rules`."""
    rows = [
        ("Move", [Action.LEFT, Action.RIGHT]),
        ("Soft drop", [Action.SOFT_DROP]),
        ("Hard drop", [Action.HARD_DROP]),
        ("Turn", [Action.CCW, Action.CW]),
        *[("Flip", [Action.FLIP])] * (not rules.movement.anticlockwise_only),
        *[("Hold", [Action.HOLD])] * rules.dealing.hold,
    ]
    return [(what, key_names(mapper, actions, seat)) for what, actions in rows]
