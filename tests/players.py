"""A quick, greedy player for tests that need lines cleared and garbage sent."""

from copy import copy

from shared.engine import moves
from shared.engine.grid import CLOCKWISE
from shared.engine.keys import Action


def taps_for(well):
    """Return the keys to tap for the falling piece: lowest first, and covering no holes."""
    stride, choices, turned = well.grid.stride, [], copy(well)
    for turns in range(4):
        for dx, action in ((-1, Action.LEFT), (1, Action.RIGHT)):
            moved, steps = copy(turned), 0
            while True:
                at = moves.landing(moved)
                shape = well.grid.shapes[moved.piece]
                holes = sum(not well.solid >> at + foot - stride & 1 for foot in shape.feet)
                height = sum((at + offset) // stride for offset in shape.offsets)
                choices.append((height + 9 * holes, [Action.CW] * turns + [action] * steps))
                if not moves.shift(moved, dx):
                    break
                steps += 1
        if not moves.turn(turned, CLOCKWISE):
            break
    return [*min(choices)[1], Action.HARD_DROP]
