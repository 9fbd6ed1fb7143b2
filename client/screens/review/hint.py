"""Where the CPU would put a piece, for as long as that piece is the one falling."""

from client.links.bot import Adviser
from client.screens.base import Shell
from shared.engine.grid import Cell
from shared.engine.randomizer import piece_of
from shared.engine.well import NO_PIECE, Well


class Hint:
    """The CPU starts at the first question. Call `close` to stop it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._adviser: Adviser | None = None
        self._question: object = None

    def ask(self, well: Well) -> None:
        if well.piece == NO_PIECE:
            self._shell.toast("No piece is falling just now")
            return
        if self._adviser is None:
            self._adviser = Adviser(self._shell.options.bot_command, self._shell.wake)
        self._question = _question_of(well)
        self._adviser.ask(well)

    def cells(self, well: Well) -> list[Cell]:
        """Return the cells to outline, once they are known."""
        place = self._answer(well)
        return well.grid.cells(*place) if place else []

    def caption(self, well: Well) -> str:
        if self._question != _question_of(well):
            return ""
        if not (place := self._answer(well)):
            return "asking the CPU"
        swaps = place[0] // 4 != piece_of(well.deal) // 4
        return "the CPU would hold first" if swaps else "the CPU's choice is outlined"

    def close(self) -> None:
        if self._adviser:
            self._adviser.close()
        self._adviser = self._question = None

    def _answer(self, well: Well) -> tuple[int, int] | None:
        if self._adviser and self._adviser.problem:
            self._shell.toast(self._adviser.problem, error=True)
            self.close()
        asked = self._question == _question_of(well)
        return self._adviser.answer() if self._adviser and asked else None


def _question_of(well: Well) -> object:
    """Return what stays the same while a piece falls, and changes with the next."""
    return well.solid, well.deal, well.held, well.previews, well.piece == NO_PIECE
