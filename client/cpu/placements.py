"""Finds every place where a piece can lock, tucks and spins included.

The search moves sets, not pieces: for each turn, one integer has a bit at every `at` reached so
far, so a shift of that integer moves the piece from all of them at once.
"""

from functools import lru_cache
from operator import and_

from shared.engine.events import NO_SPIN
from shared.engine.grid import HALF_TURN, Shape
from shared.engine.rules import MAX_BOX, Rules
from shared.engine.setup import Player, Setup
from shared.engine.spins import NOT_TURNED, TURNED, TURNED_BY_FIFTH_TEST, spin_of
from shared.engine.well import blank_well

Placement = tuple[int, int, int]  # The piece, its `at`, and its spin.
_ByTurn = list[int]
_FIFTH = 4


class Finder:
    """The placement search for one rule set."""

    def __init__(self, rules: Rules) -> None:
        self._well = blank_well(Setup(rules, "practice", 0, (Player(),)), 0)
        self.grid = grid = self._well.grid
        self._immobile_spins = rules.movement.immobile_spins
        self._smears = [grid.stride << power for power in range((grid.height - 1).bit_length())]
        self._distinct = [
            _until_repeat(grid.shapes[i : i + 4]) for i in range(0, len(grid.shapes), 4)
        ]
        self._open_below = [self._open_sky_limit(kind) for kind in range(len(rules.pieces))]

    def shadow(self, stack: int) -> int:
        """Return the stack with every cell under it filled in, the floor included."""
        for smear in self._smears:
            stack |= stack >> smear
        return stack

    def placements(self, solid: int, piece: int, heavy: bool = False) -> list[Placement]:
        """List the placements of a piece that is about to spawn.

        A `heavy` piece falls so fast that it can be moved only while it is on the ground.
        """
        grid = self.grid
        stack = solid & grid.inside
        if heavy or stack.bit_length() >= self._open_below[piece // 4]:
            at = grid.shapes[piece].spawn
            mask = grid.masks[piece] << at
            if mask & solid:
                return []
            falls = self._well.rules.well.spawn_falls and not mask >> grid.stride & solid
            return self.placements_from(solid, piece, at - grid.stride * falls, heavy)
        # There is room above the stack, so all that a plain drop passes through is in reach.
        first = piece - piece % 4
        roofed = self.shadow(stack) | solid
        fits = self._fits(solid, first)
        reached = fits if roofed == solid else self._fits(roofed, first)
        return self._search(solid, first, fits, reached.copy(), reached, False)

    def placements_from(self, solid: int, piece: int, at: int, heavy: bool) -> list[Placement]:
        """List the placements of a piece that is already falling."""
        first = piece - piece % 4
        start = [1 << at if first + turn == piece else 0 for turn in range(4)]
        return self._search(solid, first, self._fits(solid, first), start.copy(), start, heavy)

    def _fits(self, solid: int, first: int) -> _ByTurn:
        """Return where each turn of a piece overlaps nothing."""
        fits, free = [], solid & self.grid.inside ^ self.grid.inside
        for shape in self._distinct[first // 4]:
            fit = -1
            for offset in shape.offsets:
                fit &= free >> offset
            fits.append(fit)
        return fits * (4 // len(fits))

    def _search(
        self, solid: int, first: int, fits: _ByTurn, reached: _ByTurn, start: _ByTurn, heavy: bool
    ) -> list[Placement]:
        stride, shapes = self.grid.stride, self.grid.shapes[first : first + 4]
        resting = [fit ^ fit & fit << stride for fit in fits]
        movable = resting if heavy else fits
        snug = [0, 0, 0, 0]
        if shapes[0].corners or self._immobile_spins:
            snug = [resting[t] & self._snug(solid, shapes[t], fits[t]) for t in range(4)]
        turned = fifth = snug
        if any(snug) or list(map(and_, resting, reached)) != resting:
            turned, fifth = self._flood(first, fits, movable, reached, snug)

        found: list[Placement] = []
        listed: dict[int, int] = {}  # By mask, as some turns look the same.
        for turn, shape in enumerate(shapes):
            piece, spots = first + turn, resting[turn] & reached[turn]
            if spun := spots & snug[turn]:
                spots ^= spun
                sliding = reached[turn] & movable[turn]
                slid = start[turn] | reached[turn] >> stride | sliding << 1 | sliding >> 1
                ways = {NOT_TURNED: slid, TURNED: turned[turn], TURNED_BY_FIFTH_TEST: fifth[turn]}
                self._list_spins(found, solid, piece, spun, ways)
            before = listed.get(shape.mask, 0)
            listed[shape.mask] = spots = spots | before
            spots ^= before
            while spots:
                at = spots.bit_length() - 1
                spots ^= 1 << at
                found.append((piece, at, NO_SPIN))
        return found

    def _flood(
        self, first: int, fits: _ByTurn, movable: _ByTurn, reached: _ByTurn, snug: _ByTurn
    ) -> tuple[_ByTurn, _ByTurn]:
        """Grow `reached` in full. Return the `snug` spots that turns reach, fifth tests apart."""
        stride, shapes = self.grid.stride, self.grid.shapes
        turned, fifth, done = [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]
        while done != reached:
            for turn in range(4):
                spots, fit, grip, before = reached[turn], fits[turn], movable[turn], done[turn]
                if spots == before:
                    continue
                while True:
                    sliding = spots & grip
                    grown = spots | (spots >> stride | sliding << 1 | sliding >> 1) & fit
                    if grown == spots:
                        break
                    spots = grown
                reached[turn] = done[turn] = spots
                fresh = (spots ^ before) & grip
                for quarters in (1, 2, 3):
                    piece, steps = shapes[first + turn].turns[quarters]
                    new, trying = piece - first, fresh
                    if reached[new] == fits[new] and not snug[new]:
                        continue
                    for test, step in enumerate(steps):
                        if landed := fits[new] & (trying << step if step > 0 else trying >> -step):
                            reached[new] |= landed
                            by_fifth = test == _FIFTH and quarters != HALF_TURN
                            (fifth if by_fifth else turned)[new] |= landed
                            trying ^= landed >> step if step > 0 else landed << -step
                            if not trying:
                                break
        return turned, fifth

    def _snug(self, solid: int, shape: Shape, fit: int) -> int:
        """Return the spots that are tight enough to be worth asking the engine about a spin."""
        stride, snug = self.grid.stride, 0
        if shape.corners:
            pad = MAX_BOX * stride
            padded = (solid + 1 << pad) - 1
            a, b, c, d = [padded >> pad + corner for corner in shape.corners]
            snug = a & b & (c | d) | c & d & (a | b)
        if self._immobile_spins:
            snug |= ~(fit >> stride | fit << 1 | fit >> 1)
        return snug

    def _list_spins(
        self, found: list[Placement], solid: int, piece: int, spots: int, ways: dict[int, int]
    ) -> None:
        masks = self.grid.masks
        while spots:
            at = spots.bit_length() - 1
            spots ^= 1 << at
            for last_turn, arrivals in ways.items():
                if arrivals >> at & 1:
                    spin = spin_of(self._well, solid, piece, at, last_turn)
                    if not any(
                        a == at and s == spin and masks[p] == masks[piece] for p, a, s in found
                    ):
                        found.append((piece, at, spin))

    def _open_sky_limit(self, kind: int) -> int:
        """Return the bit under which a stack lets a new piece take any turn in any column."""
        grid, first = self.grid, 4 * kind
        shapes, fits = grid.shapes[first : first + 4], self._fits(grid.walls, first)
        steps = [step for shape in shapes for _, tests in shape.turns for step in tests]
        dive = max(0, -min(steps) + grid.stride // 2) // grid.stride
        row = min(grid.cell(shape.spawn)[1] for shape in shapes) - 1
        for turn, shape in enumerate(shapes):
            reached = [1 << shape.spawn >> grid.stride if t == turn else 0 for t in range(4)]
            self._flood(first, fits, fits, reached, [0, 0, 0, 0])
            while row > 0 and any(
                (fits[t] ^ reached[t]) >> grid.row_start(row) & grid.row for t in range(4)
            ):
                row -= 1
        return grid.row_start(row - dive) if row > dive else 0


def _until_repeat(turns: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Cut a piece's turns down to the first one or two, if the rest only repeat those."""
    masks = [shape.mask for shape in turns]
    return turns[: next(count for count in (1, 2, 4) if masks[:count] * (4 // count) == masks)]


@lru_cache(maxsize=16)
def finder_for(rules: Rules) -> Finder:
    return Finder(rules)
