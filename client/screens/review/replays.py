"""The list of the replay folder. A file is opened only when its row comes into sight."""

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.review.rows import Cell, date_cell, draw_cells, game_cell, watch
from client.screens.widgets.list_view import ListView
from client.screens.widgets.page import Page
from client.storage.replays import FOLDER_NAME, replay_names
from shared.replay.format import ReplayError, read_replay
from shared.text import duration_text


class ReplayList(Page):
    width = 1100
    keys = (("Enter", "A", "Watch"), ("Esc", "B", "Back"))

    def __init__(self, shell: Shell) -> None:
        empty = "No replays yet. Every game that you play is saved here."
        self._list = ListView(0, self._draw_row, self._watch, empty=empty)
        super().__init__(shell, "Replays", self._list)
        self._folder = shell.data_dir / FOLDER_NAME
        self._names: list[str] = []
        self._rows: dict[str, list[Cell]] = {}
        self.on_reveal()

    def on_reveal(self) -> None:
        """Read the folder again, staying on the same file."""
        chosen = self._names[self._list.index] if self._names else ""
        try:
            self._names, self._rows = replay_names(self._folder), {}
        except OSError as error:
            self.shell.toast(f"{self._folder}: {error.strerror}", error=True)
        self._list.count = len(self._names)
        self._list.index = self._names.index(chosen) if chosen in self._names else 0

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        super().draw_content(canvas, rect)
        chosen = self._names[self._list.index] if self._names else ""
        self._list.hint = f"Folder: {self._folder}\n{chosen}"

    def _watch(self, index: int) -> None:
        watch(self.shell, self._folder / self._names[index])

    def _draw_row(self, canvas: Canvas, rect: Rect, index: int) -> None:
        name = self._names[index]
        if name not in self._rows:
            self._rows[name] = self._describe(name)
        draw_cells(canvas, rect, self._rows[name])

    def _describe(self, name: str) -> list[Cell]:
        try:
            replay = read_replay(self._folder / name)
        except ReplayError as error:
            return [(name, 0.41, theme.MUTED), (str(error), 0.59, theme.DANGER)]
        setup, (first, second) = replay.setup, replay.standing.wins
        player, *opponent = replay.names
        return [
            date_cell(replay.played_at),
            game_cell(setup.mode, setup.rules.name),
            (player, 0.21 if opponent else 0.51, theme.TEXT),
            *[(f"{first} - {second}", 0.09, theme.ACCENT) for _ in opponent],
            *[(other, 0.21, theme.TEXT) for other in opponent],
            (duration_text(replay.played_ms), 0.08, theme.MUTED),
        ]
