"""Two wells on this machine: hot-seat, or against the CPU."""

from typing import TYPE_CHECKING

from client.devices.mapper import Command
from client.draw import theme
from client.draw.canvas import Canvas
from client.plan import HotSeat, VersusCpu
from client.screens.game import cards
from client.screens.game.form import GameForm
from client.screens.widgets.controls import Button
from client.screens.widgets.screen import soonest

if TYPE_CHECKING:
    from client.screens.game.result import ResultPage


class VersusForm(GameForm):
    plan: HotSeat | VersusCpu
    _result: "ResultPage | None" = None

    def command(self, command: Command) -> None:
        if command is Command.READY and not self.in_progress:
            self.restart()
        else:
            super().command(command)

    def follow_settings(self) -> None:
        super().follow_settings()
        self._captions = self._key_captions()

    def update(self, now_ms: int) -> float | None:
        wait_ms = super().update(now_ms)
        if not self.result_due:
            self._result = None
        elif self._result is None and self.view:
            from client.screens.game.result import ResultPage  # Not needed for the first frame.

            buttons = [
                Button("Rematch", self.restart, color=theme.ACCENT),
                Button("Leave", self.shell.pop),
            ]
            my_seat = None if isinstance(self.plan, HotSeat) else self.view.left_seat
            self._result = ResultPage(self.shell, self.view, my_seat, buttons)
        self.menu = self._result.buttons if self._result else None
        return soonest(wait_ms, self._result.update() if self._result else None)

    def draw(self, canvas: Canvas) -> None:
        if self._result:
            self._result.draw(canvas)
        elif view := self.view:
            self.draw_wells(canvas, view, self._captions)
            if view.pause:
                cards.draw_notice(
                    canvas, "Paused", f"Press {self.mapper.label(Command.PAUSE)} to go on."
                )

    def _key_captions(self) -> dict[int, str]:
        """In hot-seat, each player's keys stay in view."""
        players = self.players if isinstance(self.plan, HotSeat) else ()
        rows = {player: self.piece_keys(self.plan.rules, player) for player in players}
        return {
            player: "  ·  ".join(" ".join([what.split()[0], *keys]) for what, keys in rows[player])
            for player in players
        }
