"""A line-clearing script of turns, shifts and drops, planned for the pieces that a seed deals."""

from copy import copy
from itertools import pairwise
from typing import NamedTuple

from shared.engine.grid import ANTICLOCKWISE, CLOCKWISE
from shared.engine.locking import hard_drop
from shared.engine.moves import shift, spawn, turn
from shared.engine.round import new_well
from shared.engine.setup import Player, Setup
from shared.rulesets import load_rules

SETUP = Setup(load_rules("modern"), "versus", seed=1, players=(Player(), Player()))

_TURNS = ([], ["cw"], ["cw", "cw"], ["ccw"])
_SHIFTS = [["left"] * n for n in range(6)] + [["right"] * n for n in range(1, 6)]
# Each move as a call of the engine and its argument.
_CALLS = {
    "left": (shift, -1),
    "right": (shift, 1),
    "cw": (turn, CLOCKWISE),
    "ccw": (turn, ANTICLOCKWISE),
}


class Script(NamedTuple):
    pieces: list[str]
    moves: list[list[str]]  # For each piece, all that comes before its hard drop.
    lines: int
    stack: list[str]  # At the end, from the floor up.


def first_well():
    well = new_well(SETUP)
    spawn(well)
    return well


def calls_of(moves):
    return [_CALLS[move] for move in moves]


def picture(rows):
    """Spell rows of cells, each true if filled, leaving out empty rows."""
    return ["".join("X" if cell else "." for cell in row) for row in rows if any(row)]


def stack_of(well):
    return picture([cell != "0" for cell in row] for row in well.rows)


def plan(count):
    """Place `count` pieces, each where it leaves the tidiest stack."""
    well, pieces, script = first_well(), [], []
    for _ in range(count):
        pieces.append(well.grid.shapes[well.piece].name)
        options = [(turns + shifts) for turns in _TURNS for shifts in _SHIFTS]
        outcomes = [(after, moves) for moves in options if (after := _played(well, moves))]
        well, moves = min(outcomes, key=lambda outcome: _mess(outcome[0]))
        script.append(moves)
    return Script(pieces, script, well.lines, stack_of(well))


def _played(well, moves):
    """Return the well after `moves` and a drop, or None if one of them was blocked."""
    well = copy(well)
    if not all(call(well, argument) for call, argument in calls_of(moves)):
        return None
    hard_drop(well)
    return well


def _mess(well):
    columns = ["".join(column).rstrip("0") for column in zip(*well.rows, strict=True)]
    holes = sum(column.count("0") for column in columns)
    steps = sum(abs(len(a) - len(b)) for a, b in pairwise(columns))
    return 3 * sum(map(len, columns)) + 8 * holes + steps
