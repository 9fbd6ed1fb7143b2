"""What the lists of replays and records share: cells in columns, dates, and opening a replay."""

import time
from collections.abc import Sequence
from pathlib import Path

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.theme import Color
from client.screens.base import Shell
from client.screens.review.viewer import ViewerScreen
from client.screens.widgets.widget import NOTE_SIZE
from shared.replay.format import ReplayError, read_replay

Cell = tuple[str, float, Color]
"""Text, its share of the row's width, and its colour. A row's last cell keeps to the right."""


def draw_cells(canvas: Canvas, rect: Rect, cells: Sequence[Cell]) -> None:
    *others, (last, last_share, last_color) = cells
    x, y = rect.x, rect.center_y
    for text, share, color in others:
        canvas.text(text, x, y, NOTE_SIZE, color, max_width=rect.width * share - 14)
        x += rect.width * share
    room = rect.width * last_share
    canvas.text(last, rect.right, y, NOTE_SIZE, last_color, align="right", max_width=room)


def date_cell(played_at: int) -> Cell:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(played_at)), 0.19, theme.MUTED


def game_cell(mode: str, rules: str) -> Cell:
    return f"{mode.title()}  ·  {rules}", 0.22, theme.MUTED


def watch(shell: Shell, path: Path, left_seat: int = 0) -> None:
    try:
        shell.push(ViewerScreen(shell, read_replay(path), left_seat))
    except ReplayError as error:
        shell.toast(f"{path.name}: {error}", error=True)
