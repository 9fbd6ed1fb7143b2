"""The columns beside a solo well: its buttons, and the keys or else the game's result."""

from collections.abc import Sequence

from client.devices.mapper import Command, Mapper
from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Point, Rect
from client.plan import Solo
from client.play.rates import rates_of
from client.play.view import View
from client.screens.game.cards import KeyRow, draw_key_rows, key_names, piece_keys
from client.screens.widgets.groups import Form
from client.storage.bindings import State
from shared.engine.keys import Action
from shared.engine.rules import Rules
from shared.text import duration_text

ROW_HEIGHT = 27
PADDING = 14
PICK = "Pick next piece"


def draw_keys(canvas: Canvas, column: Rect, plan: Solo, mapper: Mapper, weightless: bool) -> None:
    mapper.state = State.SOLO
    rows = piece_keys(mapper, plan.rules) + _commands(
        plan.rules, plan.mode == "practice", mapper, weightless
    )
    draw_key_rows(canvas, column.inset(PADDING / 2, 0), rows)


def draw_buttons(
    canvas: Canvas, column: Rect, buttons: Form, pointer: Point | None, _labels: tuple[str, ...]
) -> None:
    """Only the mouse works these, so only the one under it is lit. `_labels` is a cache key."""
    buttons.draw(canvas, column._replace(height=buttons.full_height))
    if pointer and (pointed := buttons.focused).rect.contains(*pointer):
        pointed.draw(canvas, pointed.rect, True)


def draw_result(
    canvas: Canvas, column: Rect, view: View, mapper: Mapper, presses: int, is_best: bool
) -> None:
    well = view.wells[0]
    rates = rates_of(well.pieces, well.attack, well.garbage_cleared, well.played_ms)
    time = duration_text(well.played_ms, exact=True)
    raced = view.setup.mode == "sprint" and view.outcome and view.outcome.reason == "goal"
    title, figure = ("TIME", time) if raced else ("SCORE", f"{well.score:,}")
    rows = [
        ("Score", f"{well.score:,}") if raced else ("Time", time),
        ("Lines", str(well.lines)),
        ("Level", str(well.level)),
        ("Pieces", str(well.pieces)),
        ("PPS", f"{rates.pps:.2f}"),
        ("Keys a piece", f"{presses / max(1, well.pieces):.2f}"),
    ]
    card = column._replace(height=146 + ROW_HEIGHT * len(rows))
    title, ink = ("NEW BEST", theme.WARNING) if is_best else (title, theme.ACCENT)
    canvas.panel(card, border=ink)
    x, width = card.center_x, card.width - 2 * PADDING
    canvas.text(title, x, card.y + 26, theme.SMALL, theme.MUTED, align="center", bold=True)
    canvas.text(figure, x, card.y + 60, 34, ink, align="center", bold=True, max_width=width)
    _draw_rows(canvas, card._replace(y=card.y + 94), rows)
    mapper.state = State.SOLO_IDLE
    again = f"Press {mapper.label(Command.START)} to play again"
    canvas.text(
        again,
        x,
        card.bottom - 24,
        theme.SMALL,
        theme.GOOD,
        align="center",
        bold=True,
        max_width=width,
    )


def _commands(rules: Rules, practice: bool, mapper: Mapper, weightless: bool) -> list[KeyRow]:
    rows: list[tuple[str, Sequence[Action | Command]]] = [
        ("Pause", [Command.PAUSE]),
        ("Restart", [Command.RESTART]),
    ]
    if rules.levels.last > rules.levels.first:
        rows.append(("Slower, faster", [Action.LEVEL_DOWN, Action.LEVEL_UP]))
    if practice or rules.solo.pick_pieces:
        rows.append((PICK, [Action.PICK_1, Action.PICK_7]))
    if practice:
        rows += [
            ("Undo, redo", [Action.UNDO, Action.REDO]),
            ("Add garbage", [Action.GARBAGE]),
            ("Gravity: off" if weightless else "Gravity: on", [Action.GRAVITY]),
            ("Ask the CPU", [Command.HINT]),
            ("Copy a fumen", [Command.COPY]),
            ("Paste a fumen", [Command.PASTE]),
        ]
    named = [(what, key_names(mapper, actions)) for what, actions in rows]
    return [(what, ["-".join(keys)] if what == PICK else keys) for what, keys in named]


def _draw_rows(canvas: Canvas, column: Rect, rows: list[tuple[str, str]]) -> None:
    left, right = column.x + PADDING, column.right - PADDING
    for index, (name, value) in enumerate(rows):
        y = column.y + (index + 0.5) * ROW_HEIGHT
        room = right - left - canvas.measure(name, theme.SMALL) - 8
        canvas.text(name, left, y, theme.SMALL, theme.MUTED)
        canvas.text(value, right, y, theme.SMALL, align="right", bold=True, max_width=room)
