"""Draws a `View` into any rectangle: the one picture of a game, live or replayed."""

from collections.abc import Iterable, Mapping, Sequence

from client.draw import banners, layout, panels, theme, tiles
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.layout import Board
from client.draw.well import WellPainter
from client.play.view import View
from client.storage.settings import SettingsStore
from shared.engine.events import Event, Locked
from shared.engine.grid import Cell

EFFECT_FRAME_MS = 1000 / 60
CLOCK_FRAME_MS = 100


class Painter:
    """Call `update` before each `draw`. Effects only follow the game; they never hold it up."""

    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self._round = ("", 0)
        self._wells = (WellPainter(), WellPainter())

    def reset(self) -> None:
        """Drop every effect, as after a jump to another moment."""
        self._wells = (WellPainter(), WellPainter())

    def update(
        self, view: View, events: Iterable[tuple[int, Event]], now_ms: float
    ) -> float | None:
        """Take each (seat, event) since the last call; return the ms until the picture changes."""
        if self._round != (view.match_id, view.round_number):
            self._round = (view.match_id, view.round_number)
            self.reset()
        locks = [(seat, event) for seat, event in events if isinstance(event, Locked)]
        moving = [
            self._wells[seat].update(well, [lock for by, lock in locks if by == seat], now_ms)
            for seat, well in enumerate(view.wells)
        ]
        if any(moving):
            return EFFECT_FRAME_MS
        return None if view.outcome or view.pause else CLOCK_FRAME_MS

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        view: View,
        *,
        hints: Mapping[int, Sequence[Cell]] | None = None,
        captions: Mapping[int, str] | None = None,
    ) -> dict[int, Board]:
        """Draw the game and return where each seat went.

        By seat, `hints` are cells to outline and `captions` go under the player's name.
        """
        settings, rules = self._store.settings, view.setup.rules
        style = tiles.style_for(rules.look, settings.colour_blind)
        size = (rules.well.width, rules.well.visible)
        boards = layout.boards(rect, canvas.scale, *size, len(view.wells))
        seats = dict(zip((view.left_seat, 1 - view.left_seat), boards, strict=False))
        for (seat, board), color in zip(seats.items(), theme.SEATS, strict=False):
            well = view.wells[seat]
            panels.draw_queue(canvas, board, well, style, color)
            panels.draw_figures(canvas, board, well, view.outcome is not None)
            self._wells[seat].draw(
                canvas, board, well, settings, color, (hints or {}).get(seat, ())
            )
            caption = _caption(view, seat, (captions or {}).get(seat, ""))
            canvas.group(panels.draw_name, board, _title(view, seat), caption, color)
            banners.draw(canvas, board, view, seat)
        if len(boards) == 2:
            panels.draw_score(canvas, boards, view)
            if not settings.reduced_motion:
                for seat, color in zip(seats, theme.SEATS, strict=True):
                    self._wells[seat].draw_attacks(canvas, seats[seat], seats[1 - seat], color)
        return seats


def _title(view: View, seat: int) -> str:
    return panels.name_of(view, seat) if view.setup.mode == "versus" else view.setup.mode.upper()


def _caption(view: View, seat: int, extra: str) -> str:
    well = view.wells[seat]
    solo = view.setup.mode != "versus"
    notes = (
        view.setup.rules.name if solo else "",
        "assisted: sets no record"
        if solo and well.assisted and view.setup.mode != "practice"
        else "",
        extra,
    )
    return "  ·  ".join(filter(None, notes))
