"""What a match came to: each player's figures and clears, over a graph of its rounds."""

from collections.abc import Sequence

from client.draw import theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.review.statistics import Statistics, Totals, clear_name
from client.screens.base import Shell
from client.screens.review.graphs import draw_course
from client.screens.review.loading import Loading
from client.screens.widgets.controls import Choice, Note
from client.screens.widgets.page import Page
from client.screens.widgets.widget import GAP
from shared.engine.events import FULL_SPIN, MINI_SPIN, NO_SPIN
from shared.replay.format import Replay

_Table = list[tuple[str, list[str]]]  # Each row has a label, and a value for each seat.

_ALWAYS_LISTED = {
    NO_SPIN: {1, 2, 3, 4},
    FULL_SPIN: {1, 2, 3},
    MINI_SPIN: {1, 2},
}
_NAMES_HEIGHT = 30
_TEXT_SIZE = 16
_VALUE_WIDTH = 58


class Summary:
    """Call `update` before each `draw`. It wants at least 820 x 380."""

    def __init__(self, replay: Replay, left_seat: int = 0) -> None:
        self.rounds = range(len(replay.tapes))  # Those in the graph.
        self._statistics = Statistics(replay)
        self._loading = Loading(replay, self._statistics.add)
        self._seats = (left_seat, 1 - left_seat)[: len(replay.setup.players)]

    def update(self) -> float | None:
        """Return the ms until the picture changes, if it will."""
        return self._loading.update()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if self._loading.done:
            canvas.group(self._paint, rect, self.rounds)
        else:
            self._loading.draw(canvas, rect)

    def _paint(self, canvas: Canvas, rect: Rect, rounds: range) -> None:
        self._draw_names(canvas, rect._replace(height=_NAMES_HEIGHT - GAP))
        totals = [self._statistics.totals[seat] for seat in self._seats]
        spins = _clears(totals, FULL_SPIN) + _clears(totals, MINI_SPIN)
        tables = (_figures(totals), _clears(totals, NO_SPIN) + _feats(totals), spins)
        top = Rect(rect.x, rect.y + _NAMES_HEIGHT, rect.width, min(230, rect.height * 0.48))
        for table, place in zip(tables, top.columns(len(tables), GAP), strict=True):
            _draw_table(canvas, place, table, max(map(len, tables)))
        graph = Rect(rect.x, top.bottom + GAP, rect.width, rect.bottom - top.bottom - GAP)
        draw_course(canvas, graph, self._statistics, rounds, self._seats)

    def _draw_names(self, canvas: Canvas, rect: Rect) -> None:
        x, y, room = rect.x + 4, rect.center_y, rect.width / 2 - 50
        for seat, color in zip(self._seats, theme.SEATS, strict=False):
            name = self._statistics.replay.names[seat]
            canvas.rect(Rect(x, y - 6, 12, 12), color, 3)
            canvas.text(name, x + 20, y, _TEXT_SIZE, color, bold=True, max_width=room)
            x += 44 + min(room, canvas.measure(name, _TEXT_SIZE, bold=True))


class SummaryScreen(Page):
    """A whole page of it, where the graph can show one round at a time."""

    width = 1100

    def __init__(self, shell: Shell, replay: Replay, left_seat: int = 0) -> None:
        self._summary = Summary(replay, left_seat)
        rounds = self._summary.rounds
        options = {rounds: "All rounds"} | {range(n, n + 1): f"Round {n + 1}" for n in rounds}
        choice = Choice("Graph", options, rounds, self._show, "Left and Right choose a round.")
        super().__init__(shell, "Statistics", choice if len(rounds) > 1 else Note("", 0))
        self.keys = self.keys[-1:]

    def update(self, now_ms: float) -> float | None:
        wait_ms = self._summary.update()
        return super().update(now_ms) if wait_ms is None else wait_ms

    def draw_content(self, canvas: Canvas, rect: Rect) -> None:
        foot = Rect(rect.x, rect.bottom - self.root.height, rect.width, self.root.height)
        self._summary.draw(canvas, rect._replace(height=rect.height - foot.height - GAP))
        self.root.draw(canvas, foot, True)

    def _show(self, rounds: range) -> None:
        self._summary.rounds = rounds


def _figures(totals: Sequence[Totals]) -> _Table:
    return [
        ("PPS", [f"{t.rates.pps:.2f}" for t in totals]),
        ("APM", [f"{t.rates.apm:.1f}" for t in totals]),
        ("VS", [f"{t.rates.vs:.1f}" for t in totals]),
        ("Attack a piece", [f"{t.attack_a_piece:.2f}" for t in totals]),
        ("Finesse", [f"{int(t.finesse_percent)}%" for t in totals]),
        ("Finesse faults", [str(t.faults) for t in totals]),
        ("Pieces", [str(t.pieces) for t in totals]),
    ]


def _clears(totals: Sequence[Totals], spin: int) -> _Table:
    made = {lines for t in totals for kind, lines in t.clears if kind == spin}
    return [
        (clear_name(spin, lines), [str(t.clears[spin, lines]) for t in totals])
        for lines in sorted(made | _ALWAYS_LISTED[spin])
    ]


def _feats(totals: Sequence[Totals]) -> _Table:
    return [
        ("Perfect clear", [str(t.perfect_clears) for t in totals]),
        ("Longest combo", [str(t.longest_combo) for t in totals]),
        ("Lines", [str(t.lines) for t in totals]),
    ]


def _draw_table(canvas: Canvas, rect: Rect, table: _Table, rows: int) -> None:
    canvas.panel(rect)
    inner = rect.inset(14, 8)
    for row, (label, values) in enumerate(table):
        y = inner.y + (row + 0.5) * inner.height / rows
        room = inner.width - len(values) * _VALUE_WIDTH
        canvas.text(label, inner.x, y, _TEXT_SIZE, theme.MUTED, max_width=room + 16)
        for column, (value, color) in enumerate(zip(values, theme.SEATS, strict=False), 1):
            x, ink = inner.x + room + column * _VALUE_WIDTH, theme.FAINT if value == "0" else color
            canvas.text(value, x, y, _TEXT_SIZE, ink, align="right", bold=True)
