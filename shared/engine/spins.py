"""Tells whether a piece that locks where it stands has been spun in."""

from shared.engine.events import FULL_SPIN, MINI_SPIN, NO_SPIN
from shared.engine.well import Well

# A well's `last_turn`: whether the piece's last movement was a turn, and by which test.
NOT_TURNED, TURNED, TURNED_BY_FIFTH_TEST = range(3)


def spin_of(well: Well, solid: int, piece: int, at: int, last_turn: int) -> int:
    """Judge a placement on `solid`, under the rules of `well`."""
    if last_turn == NOT_TURNED:
        return NO_SPIN
    shape = well.grid.shapes[piece]
    if shape.corners:
        filled = [at + corner < 0 or solid >> at + corner & 1 for corner in shape.corners]
        if sum(filled) >= 3:
            full = (filled[0] and filled[1]) or last_turn == TURNED_BY_FIFTH_TEST
            return FULL_SPIN if full else MINI_SPIN
    if well.rules.movement.immobile_spins:
        mask, stride = shape.mask << at, well.grid.stride
        if all(moved & solid for moved in (mask << stride, mask >> 1, mask << 1, mask >> stride)):
            return MINI_SPIN
    return NO_SPIN
