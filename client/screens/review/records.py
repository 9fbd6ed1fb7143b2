"""The records: personal bests with a graph of progress, the history, and each opponent."""

from collections.abc import Callable
from functools import cache, partial

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.screens.base import Shell
from client.screens.review.graphs import draw_progress
from client.screens.review.rows import date_cell, draw_cells, game_cell, watch
from client.screens.widgets.controls import Note
from client.screens.widgets.list_view import ListView
from client.screens.widgets.navigation import Nav
from client.screens.widgets.page import Page
from client.screens.widgets.widget import GAP, Widget
from client.storage import records
from client.storage.records import RecordsError
from client.storage.records_entry import Game
from client.storage.replays import FOLDER_NAME
from shared.text import duration_text

_TABS_HEIGHT = 44
_GRAPH_HEIGHT = 220
_GAMES_A_QUERY = 50
_RESULT_COLORS = {"win": theme.GOOD, "finished": theme.GOOD, "loss": theme.DANGER}


class _Bests(ListView):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._games = records.bests(shell.data_dir)
        empty = "No bests yet. Play a sprint, a marathon, an ultra or a match."
        super().__init__(len(self._games), self._draw_best, self._watch, empty=empty)
        self.hint = "Assisted games, practice, hot-seat and bots set no best."

    def draw(self, canvas: Canvas, rect: Rect, focused: bool = False) -> None:
        graph = Rect(rect.x, rect.bottom - _GRAPH_HEIGHT, rect.width, _GRAPH_HEIGHT)
        super().draw(canvas, rect._replace(height=graph.y - GAP - rect.y), focused)
        if self._games:
            canvas.group(self._paint_graph, graph, self._games[self.index])

    def _paint_graph(self, canvas: Canvas, rect: Rect, best: Game) -> None:
        draw_progress(canvas, rect, best.mode, records.progress(self._shell.data_dir, best))

    def _draw_best(self, canvas: Canvas, rect: Rect, index: int) -> None:
        game = self._games[index]
        title = (game_cell(game.mode, game.rules)[0], 0.33, theme.TEXT)
        cells = [(game.achievement, 0.2, theme.ACCENT), (game.player, 0.28, theme.MUTED)]
        draw_cells(canvas, rect, [title, *cells, date_cell(game.played_at)])

    def _watch(self, index: int) -> None:
        _watch_game(self._shell, self._games[index])


class _History(ListView):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._batch = cache(partial(records.history, shell.data_dir, count=_GAMES_A_QUERY))
        count = records.count_games(shell.data_dir)
        super().__init__(count, self._draw_game, self._watch, empty="No games yet.")
        self.hint = f"Games played: {count:,}"

    def _game(self, index: int) -> Game:
        place = index % _GAMES_A_QUERY
        batch = self._batch(index - place)
        if place >= len(batch):
            raise RecordsError("The records have changed: open them again.")
        return batch[place]

    def _draw_game(self, canvas: Canvas, rect: Rect, index: int) -> None:
        game = self._game(index)
        versus = game.mode == "versus"
        result = game.result.capitalize() + (f" {game.won} - {game.lost}" if versus else "")
        cells = [
            date_cell(game.played_at),
            game_cell(game.mode, game.rules),
            (f"vs {game.opponent}" if versus else duration_text(game.played_ms), 0.24, theme.TEXT),
            (result, 0.18, _RESULT_COLORS.get(game.result, theme.MUTED)),
            (game.achievement, 0.17, theme.TEXT if game.unaided else theme.FAINT),
        ]
        draw_cells(canvas, rect, cells)

    def _watch(self, index: int) -> None:
        _watch_game(self._shell, self._game(index))


class _Opponents(ListView):
    def __init__(self, shell: Shell) -> None:
        self._rivalries = records.rivalries(shell.data_dir)
        super().__init__(len(self._rivalries), self._draw_rivalry, empty="No finished matches yet.")
        self.hint = "Matches won and lost, with the date of the last one."

    def _draw_rivalry(self, canvas: Canvas, rect: Rect, index: int) -> None:
        r = self._rivalries[index]
        lead = "win" if r.wins > r.losses else "loss" if r.wins < r.losses else "draw"
        drawn = f", {r.draws} drawn" if r.draws else ""
        cells = [
            (r.player, 0.2, theme.TEXT),
            (f"{r.wins} - {r.losses}{drawn}", 0.2, _RESULT_COLORS.get(lead, theme.TEXT)),
            (r.opponent, 0.21, theme.TEXT),
            (f"Rounds {r.rounds_won} - {r.rounds_lost}", 0.2, theme.MUTED),
            date_cell(r.last_played_at),
        ]
        draw_cells(canvas, rect, cells)


_TABS: dict[str, Callable[[Shell], Widget]] = {
    "Personal bests": _Bests,
    "History": _History,
    "Opponents": _Opponents,
}


class RecordsScreen(Page):
    width = 1100
    keys = (("Left / Right", "", "Page"), ("Enter", "A", "Watch"), ("Esc", "B", "Back"))

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Records", Widget())
        self._tab_rects: list[Rect] = []
        self._open(0)

    def navigate(self, nav: Nav) -> bool:
        if nav not in (Nav.LEFT, Nav.RIGHT):
            return super().navigate(nav)
        self._open((self._tab + (1 if nav is Nav.RIGHT else -1)) % len(_TABS))
        return True

    def on_mouse_press(self, x: float, y: float) -> None:
        for tab, rect in enumerate(self._tab_rects):
            if rect.contains(x, y):
                self.shell.speaker.play("menu_select")
                self._open(tab)
        super().on_mouse_press(x, y)

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        self._tab_rects = rect._replace(height=_TABS_HEIGHT).columns(len(_TABS), GAP)
        for tab, (title, place) in enumerate(zip(_TABS, self._tab_rects, strict=True)):
            chosen = tab == self._tab
            canvas.rect(place, theme.ACCENT if chosen else theme.RAISED, theme.RADIUS)
            ink = theme.BACKGROUND if chosen else theme.MUTED
            canvas.text(title, place.center_x, place.center_y, color=ink, align="center", bold=True)
        below = _TABS_HEIGHT + 2 * GAP
        try:
            super().draw_content(
                canvas, Rect(rect.x, rect.y + below, rect.width, rect.height - below)
            )
        except RecordsError as error:  # Rows are read as they come into sight.
            self._fail(error)

    def _open(self, tab: int) -> None:
        self._tab = tab
        try:
            self.root = list(_TABS.values())[tab](self.shell)
        except RecordsError as error:
            self._fail(error)

    def _fail(self, error: RecordsError) -> None:
        self.root = Note(f"The records cannot be read. {error}", color=theme.DANGER)
        self.shell.wake()


def _watch_game(shell: Shell, game: Game) -> None:
    watch(shell, shell.data_dir / FOLDER_NAME / game.file, game.seat)
