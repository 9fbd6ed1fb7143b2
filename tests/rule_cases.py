"""Plays a file of `modern` rule cases through the engine: python -m tests.rule_cases FILE

Each line is a JSON object. It gives `well` (rows from the top down, resting on the floor), `piece`
and `moves`, during which no time passes. It expects `cells` (each [x, y] where the piece locks),
`lines`, `spin` and `after`, the well that is left.
"""

import argparse
import sys
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from shared.engine.grid import ANTICLOCKWISE, CLOCKWISE, HALF_TURN
from shared.engine.locking import hard_drop
from shared.engine.moves import shift, spawn, step_down, turn
from shared.engine.round import new_well
from shared.engine.setup import Player, Setup
from shared.engine.well import NO_PIECE
from shared.rulesets import load_rules
from shared.text import printable
from tests.shared.engine.table import drawing, position

SPINS = ("none", "mini", "full")


def _sonic_drop(well):
    while step_down(well):
        pass


MOVES = {
    "left": lambda well: shift(well, -1),
    "right": lambda well: shift(well, 1),
    "cw": lambda well: turn(well, CLOCKWISE),
    "ccw": lambda well: turn(well, ANTICLOCKWISE),
    "flip": lambda well: turn(well, HALF_TURN),
    "down": step_down,
    "sonic_drop": _sonic_drop,
}

Rows = Annotated[
    list[Annotated[str, msgspec.Meta(pattern=r"^[.X]{10}\Z")]], msgspec.Meta(max_length=40)
]


class Case(msgspec.Struct):
    well: Rows
    piece: Literal["I", "J", "L", "O", "S", "T", "Z"]
    moves: list[Literal[(*MOVES, "hard_drop")]]
    cells: list[tuple[int, int]]
    lines: int
    spin: Literal[SPINS]
    after: Rows
    name: str = "unnamed"


def faults_of(case):
    """Return each way in which the engine disagrees with a case."""
    if case.moves.count("hard_drop") != 1 or case.moves[-1] != "hard_drop":
        return ["the moves must end with their only hard_drop"]
    rules = load_rules("modern")
    start = position(rules, "\n".join(case.well), case.piece)
    well = new_well(Setup(rules, "practice", 0, (Player(),), positions=(start,)))
    spawn(well)
    if well.piece == NO_PIECE:
        return ["there is no room for the piece to spawn"]
    for move in case.moves[:-1]:
        MOVES[move](well)
    locked = hard_drop(well)
    after = list(case.after)
    while after and "X" not in after[0]:
        del after[0]
    results = {
        "cells": (sorted(well.grid.cells(locked.piece, locked.at)), sorted(case.cells)),
        "lines": (len(locked.rows), case.lines),
        "spin": (SPINS[locked.spin], case.spin),
        "after": (drawing(well), after),
    }
    return [f"{key} is {got}, not {want}" for key, (got, want) in results.items() if got != want]


def verdict_on(line):
    """Return what is wrong with one line of a file, or "" if it passes."""
    try:
        case = msgspec.json.decode(line, type=Case)
    except msgspec.DecodeError as error:
        return f"not a case: {error}"
    faults = faults_of(case)
    return f"{case.name}: {'; '.join(faults)}" if faults else ""


def main(arguments=None):
    parser = argparse.ArgumentParser(
        "python -m tests.rule_cases",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", type=Path)
    path = parser.parse_args(arguments).file
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"cannot read {path}: {error}")
    verdicts = {number: verdict_on(line) for number, line in enumerate(lines, 1) if line.strip()}
    if not verdicts:
        parser.error(f"{path} holds no cases")
    failures = [f"{path}:{number}: {verdict}" for number, verdict in verdicts.items() if verdict]
    for failure in failures:
        print(printable(failure), file=sys.stderr)
    print(f"{len(verdicts) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
