"""Translates between the engine's pieces and boards and the bot protocol's."""

from typing import Any, get_args

from client.cpu.messages import BotError, Location, Move, Orientation, Spin
from client.cpu.placements import Placement
from shared.engine.grid import Cell, grid_for
from shared.engine.randomizer import Deal, piece_of
from shared.engine.rules import Rules, cells_of
from shared.engine.well import Well

_ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)
_SPINS: tuple[Spin, ...] = get_args(Spin)
_BAG = 7


def kind_of(deal: Deal) -> int:
    return piece_of(deal) // 4


class Notation:
    def __init__(self, rules: Rules) -> None:
        self.grid = grid_for(rules)
        self.names = list(rules.pieces)
        self._centres = [c for piece in rules.pieces.values() for c in _centres(piece.turns[0])]
        weights = [piece.weight for piece in rules.pieces.values()]
        if rules.dealing.randomizer == "bag":
            self.randomizer = "seven_bag" if weights == [1] * _BAG else "unknown"
        else:
            self.randomizer = "uniform" if len(set(weights)) == 1 else "unknown"

    def kind(self, name: str) -> int:
        if name not in self.names:
            raise BotError(f"a piece called {name[:32]!r}; the pieces are {', '.join(self.names)}")
        return self.names.index(name)

    def move(self, placement: Placement) -> Move:
        piece, at, spin = placement
        (x, y), (dx, dy) = self.grid.cell(at), self._centres[piece]
        location = Location(self.names[piece // 4], _ORIENTATIONS[piece % 4], x + dx, y + dy)
        return Move(location, _SPINS[spin])

    def placement(self, move: Move) -> Placement | None:
        """Return what a move names, or None if that is no piece inside the well."""
        grid, place = self.grid, move.location
        if place.type not in self.names:
            return None
        piece = 4 * self.names.index(place.type) + _ORIENTATIONS.index(place.orientation)
        x, y = place.x - self._centres[piece][0], place.y - self._centres[piece][1]
        cells = grid.shapes[piece].cells
        if all(0 <= x + dx < grid.width and 0 <= y + dy < grid.height for dx, dy in cells):
            return piece, grid.bit(x, y), _SPINS.index(move.spin)
        return None

    def board(self, well: Well) -> list[list[str | None]]:
        cells: dict[str, str | None] = {"0": None}
        if not well.rules.dealing.random_colour:
            cells |= {f"{kind + 1:x}": name for kind, name in enumerate(self.names)}
        rows = [[cells.get(digit, "G") for digit in row] for row in well.rows]
        empty: list[str | None] = [None] * self.grid.width
        return rows + [empty] * (self.grid.height - len(rows))

    def stack(self, board: list[list[str | None]]) -> int:
        grid = self.grid
        if any(len(row) != grid.width for row in board) or any(map(any, board[grid.height :])):
            raise BotError(f"a board that does not fit a {grid.width} x {grid.height} well")
        rows = enumerate(board)
        return sum(1 << grid.bit(x, y) for y, row in rows for x, cell in enumerate(row) if cell)

    def randomizer_state(self, well: Well) -> dict[str, Any]:
        """Say what is left in the bag after the previews, as a player could, but not its order."""
        if self.randomizer != "seven_bag":
            return {"type": self.randomizer}
        unseen = well.queue[well.taken + len(well.previews) :]
        left = {self.names[kind_of(deal)] for deal in unseen[: len(unseen) % _BAG or _BAG]}
        return {"type": self.randomizer, "bag_state": sorted(left)}


def _centres(picture: str) -> list[Cell]:
    """Return a piece's centre in each turn, from the bottom left of the box around its cells.

    It starts as the second cell of the picture's second row and turns with the piece, which for
    the usual seven is what the protocol lays down.
    """
    xs, ys = zip(*cells_of(picture), strict=True)
    x, y, right, top = 1 - min(xs), -1 - min(ys), max(xs) - min(xs), max(ys) - min(ys)
    centres = []
    for _ in range(4):
        centres.append((x, y))
        x, y, right, top = y, right - x, top, right
    return centres
