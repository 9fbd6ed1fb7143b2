"""Asks how to play on from a moment of a replay, and starts that game."""

from collections.abc import Sequence

from client.plan import CPU_LEVELS, DEFAULT_CPU_LEVEL, GamePlan, Solo, VersusCpu
from client.screens.base import Shell
from client.screens.widgets.controls import Button, Choice, Slider
from client.screens.widgets.dialog import Dialog
from client.screens.widgets.widget import Widget
from shared.engine.well import PLAYING, Well, position_of


class TakeOver(Dialog):
    def __init__(
        self, shell: Shell, wells: Sequence[Well], names: Sequence[str], seat: int
    ) -> None:
        self._wells = wells
        self._seat = Choice("Well", dict(enumerate(names)), seat)
        self._seat.label_share = 0.2
        self._level = Slider("CPU level", CPU_LEVELS, DEFAULT_CPU_LEVEL)
        widgets: list[Widget] = [
            Button("Practise", self._practise),
            Button("Play the CPU", self._play_cpu),
            self._level,
            *([self._seat] if len(wells) == 2 else []),
        ]
        super().__init__(shell, "Play from here", widgets, "The replay stays as it is.")

    def _practise(self) -> None:
        mine = self._wells[self._seat.value]
        self._start(Solo(mine.rules, "practice", position=position_of(mine)), mine)

    def _play_cpu(self) -> None:
        """The CPU takes the other well, or a copy of the only one."""
        mine, its = self._wells[self._seat.value], self._wells[-1 - self._seat.value]
        handicaps = (mine.player.handicap_percent, its.player.handicap_percent)
        positions = (position_of(mine), position_of(its))
        self._start(VersusCpu(mine.rules, self._level.value, 1, handicaps, positions), mine, its)

    def _start(self, plan: GamePlan, *wells: Well) -> None:
        from client.screens.game import GameScreen  # Its result screen opens the viewer.

        if all(well.fate == PLAYING for well in wells):
            self.shell.replace(GameScreen(self.shell, plan))
        else:
            self.shell.toast("That game is already over here: step back a piece.", error=True)
