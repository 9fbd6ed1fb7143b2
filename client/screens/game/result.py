"""The page after a match: who won, the statistics, and what can be done next."""

from collections.abc import Sequence

from client.draw import banners, theme
from client.draw.canvas import Canvas
from client.draw.geometry import Rect
from client.draw.panels import name_of
from client.draw.theme import Color
from client.play.view import View
from client.screens.base import Shell
from client.screens.review.summary import Summary
from client.screens.widgets.controls import Button
from client.screens.widgets.groups import Row
from shared.replay.format import Replay

MAX_WIDTH = 1040
HEIGHT = 672
BUTTON_WIDTH = 260


def replay_of(view: View) -> Replay:
    return Replay(view.match_id, view.setup, list(view.tapes), 0)


def watch_again(shell: Shell, view: View) -> None:
    from client.screens.review.viewer import ViewerScreen  # It can start games in turn.

    shell.push(ViewerScreen(shell, replay_of(view), view.left_seat))


class ResultPage:
    """`my_seat` is None where nobody, or everybody, at this machine has a side."""

    def __init__(
        self, shell: Shell, view: View, my_seat: int | None, buttons: Sequence[Button]
    ) -> None:
        self._view = view
        self._my_seat = my_seat
        # A spectator, or a player who rejoined, lacks the keys of some rounds.
        whole = len(view.tapes) == view.round_number + 1
        self._summary = Summary(replay_of(view), left_seat=view.left_seat) if whole else None
        replay = [Button("Watch replay", lambda: watch_again(shell, view))] * whole
        self.buttons = Row([*buttons[:-1], *replay, buttons[-1]])

    def update(self) -> float | None:
        return self._summary.update() if self._summary else None

    def draw(self, canvas: Canvas, status: str = "", status_color: Color = theme.MUTED) -> None:
        width = min(MAX_WIDTH, canvas.width - 2 * theme.MARGIN)
        page = canvas.bounds.centered(width, HEIGHT if self._summary else 290)
        x, view = page.center_x, self._view
        title, color = self._headline()
        canvas.text(title, x, page.y + 26, 52, color, align="center", bold=True, max_width=width)
        y, left, right = page.y + 92, view.left_seat, 1 - view.left_seat
        wins, room = view.standing.wins, width / 2 - 110
        canvas.text(
            f"{wins[left]} \N{EN DASH} {wins[right]}", x, y, theme.TITLE, align="center", bold=True
        )
        canvas.text(
            name_of(view, left),
            x - 100,
            y,
            theme.HEADING,
            theme.SEATS[0],
            align="right",
            bold=True,
            max_width=room,
        )
        canvas.text(
            name_of(view, right),
            x + 100,
            y,
            theme.HEADING,
            theme.SEATS[1],
            bold=True,
            max_width=room,
        )
        canvas.text(self._cause(), x, y + 42, 17, theme.MUTED, align="center", max_width=width)
        if self._summary:
            self._summary.draw(canvas, Rect(page.x, page.y + 162, width, HEIGHT - 262))
        canvas.text(status, x, page.bottom - 74, 17, status_color, align="center", max_width=width)
        row = Rect(page.x, page.bottom - 48, width, 48)
        row_width = min(width, BUTTON_WIDTH * len(self.buttons.children))
        self.buttons.draw(canvas, row.centered(row_width, row.height), True)

    def _headline(self) -> tuple[str, Color]:
        winner = self._view.standing.winner
        if winner is None:
            return "DRAW", theme.WARNING
        if self._my_seat is None:
            return f"Winner: {name_of(self._view, winner)}", theme.GOOD
        return ("VICTORY", theme.GOOD) if winner == self._my_seat else ("DEFEAT", theme.DANGER)

    def _cause(self) -> str:
        view = self._view
        loser = view.left_seat if view.standing.winner is None else 1 - view.standing.winner
        _, cause, _ = banners.verdict(view, loser) or ("", "", theme.TEXT)
        return cause if view.standing.winner is None else f"{name_of(view, loser)}: {cause.lower()}"
