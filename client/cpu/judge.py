"""Plays out one piece's placements, and says what each gains now and promises for later."""

from collections.abc import Mapping
from operator import mul
from pathlib import Path
from typing import Literal, NamedTuple

from client.cpu.placements import Placement, finder_for
from client.cpu.survey import FEATURES, Surveyor
from shared.datafile import read_toml
from shared.engine.grid import Grid
from shared.engine.locking import rows_in, without_rows
from shared.engine.rules import Rules
from shared.engine.scoring import QUAD, attack_of, keeps_chain

Style = Literal["spins", "steady"]
WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

LOSS = 1000.0
_LONGEST_VALUED_COMBO = 6
_PREVIEWS_FOR_SPINS = 3
# By style: the share of the well that is safe to fill, the cost of a piece played at the very
# top, and the cost of the time that a soft drop takes.
_CAUTION = {"spins": (0.5, 4.0, 0.05), "steady": (0.3, 6.0, 0.6)}


class Board(NamedTuple):
    """A well, as far as the search cares."""

    stack: int
    combo: int = 0
    chain: int = 0
    incoming: int = 0
    risen: int = 0  # Garbage that would be under the stack by now, with holes unknown.


class Result(NamedTuple):
    worth: float  # The gain, and what the board promises.
    gain: float
    board: Board
    placement: Placement


def style_for(rules: Rules) -> Style:
    """Spins are worth building only where they count and can be planned for."""
    can_plan = rules.dealing.hold and rules.dealing.previews >= _PREVIEWS_FOR_SPINS
    can_spin = any(piece.corner_spins for piece in rules.pieces.values())
    return "spins" if can_plan and can_spin else "steady"


def cleared(grid: Grid, stack: int) -> tuple[int, int]:
    """Return a stack without its full rows, and how many those were."""
    rows = rows_in(grid, stack + grid.row_starts & grid.row_carries)
    return without_rows(stack, rows, grid.stride), len(rows)


class Judge:
    def __init__(self, rules: Rules, style: Style, weights: Mapping[str, float] | None = None):
        weights = weights or read_toml(WEIGHTS_FILE)[style]
        self.rules, self.finder = rules, finder_for(rules)
        self.grid = grid = self.finder.grid
        self.surveyor = Surveyor(self.finder, seeks_slots=style == "spins")
        self._weights = [weights[name] for name in FEATURES]
        self._chain_weight, self._combo_weight = weights["chain"], weights["combo"]
        self._danger_weight = weights["danger"]  # For the pieces that it takes to get back down.
        self._promises: dict[int, float] = {}
        self.held_worth = [
            weights["holds_spinner"] * bool(shape.corners)
            + weights["holds_long"] * (max(map(max, shape.cells)) >= QUAD - 1)
            for shape in grid.shapes[::4]
        ]
        self._doorway = 0
        for shape in grid.shapes if rules.dealing.random_turn else grid.shapes[::4]:
            self._doorway |= shape.mask << shape.spawn
        self._top = min(rules.well.spawn_y - 1, rules.well.visible, rules.well.stack_limit)
        safe_share, top_cost, self._soft_drop_cost = _CAUTION[style]
        safe = safe_share * self._top
        self._danger = [
            top_cost * (max(0, rows - safe) / max(1, self._top - safe)) ** 2
            for rows in range(2 * grid.height + 1)
        ]

    def forget(self) -> None:
        self._promises = {}

    def after(self, board: Board, placement: Placement) -> Board:
        """Return the board that a move leaves, if no garbage rises."""
        piece, at, spin = placement
        stack, lines = cleared(self.grid, board.stack | self.grid.masks[piece] << at)
        if lines:
            return Board(stack, *self._clear(board, lines, spin, not stack)[1])
        return board._replace(stack=stack, combo=0)

    def results(self, board: Board, kind: int, heavy: bool, most: int | None) -> list[Result]:
        """Return the `most` promising things to do with a piece, or else all, best first."""
        grid, stack = self.grid, board.stack
        masks, starts, carries, stride = grid.masks, grid.row_starts, grid.row_carries, grid.stride
        promises, weights, measure = self._promises, self._weights, self.surveyor.measure
        rising = min(board.incoming, self.rules.versus.garbage_rows_per_lock)
        quiet = (0, board.chain, board.incoming - rising, board.risen + rising)
        quiet_terms = self._terms(*quiet)
        shadow, empty = self.finder.shadow(stack), grid.inside ^ stack
        rated = []
        for placement in self.finder.placements(stack | grid.walls, 4 * kind, heavy):
            piece, at, spin = placement
            cells = masks[piece] << at
            after, rest, terms = stack | cells, quiet, quiet_terms
            gain = -self._soft_drop_cost if cells & shadow else 0.0
            if after + starts & carries:
                after, lines = cleared(grid, after)
                attack, rest = self._clear(board, lines, spin, not after)
                gain, terms = gain + attack, self._terms(*rest)
            elif most and (cells >> stride & empty & ~cells).bit_count() > 1:
                continue  # Rarely worth it, and a third of all placements.
            elif at >= grid.hidden_from and self.rules.well.lock_out:
                gain -= LOSS
            streak, garbage = terms
            rows = after.bit_length() // stride + garbage
            danger = self._danger[rows]
            gain -= danger
            if rows >= self._top - 1 and self._is_lost(after, rest[-1]):
                gain -= LOSS
            promise = promises.get(after)
            if promise is None:
                promises[after] = promise = sum(map(mul, weights, measure(after)))
            worth = gain + promise + streak + danger * self._danger_weight
            rated.append((worth, gain, after, rest, placement))
        rated.sort(reverse=True)
        return [
            Result(worth, gain, Board(after, *rest), placement)
            for worth, gain, after, rest, placement in rated[:most]
        ]

    def _terms(self, combo: int, chain: int, incoming: int, risen: int) -> tuple[float, int]:
        """Return what the streaks are worth, and the rows that garbage adds to the stack."""
        streak = self._combo_weight * min(combo, _LONGEST_VALUED_COMBO)
        if chain:
            streak += self._chain_weight + (chain - 1 if self.rules.attack.surge_from else 0)
        return streak, min(incoming + risen, self.grid.height - 1)

    def _clear(
        self, board: Board, lines: int, spin: int, perfect: bool
    ) -> tuple[int, tuple[int, int, int, int]]:
        rules, perfect = self.rules.attack, perfect and not board.risen
        attack = attack_of(rules, lines, spin, board.combo, board.chain, perfect, False)
        # Where a chain's length counts for nothing, boards that differ only in it are the same.
        chain = (board.chain + 1 if rules.surge_from else 1) if keeps_chain(lines, spin) else 0
        return attack, (board.combo + 1, chain, max(0, board.incoming - attack), board.risen)

    def _is_lost(self, stack: int, risen: int) -> bool:
        grid = self.grid
        stack = (stack | grid.row) << risen * grid.stride
        return bool(stack & self._doorway or stack >> grid.too_high_from) or risen >= self._top
