"""Turns and kicks, against the published tables and a plain model made of sets of cells."""

import random
import re

import pytest

from tests.shared.engine.table import solo

KICKS = """
0>R | (-1,0) (-1,1) (0,-2) (-1,-2) | (-2,0) (1,0) (-2,-1) (1,2) | (1,0) (-2,0) (-2,-1) (1,2)
R>0 | (1,0) (1,-1) (0,2) (1,2) | (2,0) (-1,0) (2,1) (-1,-2) | (-1,0) (2,0) (-1,-2) (2,1)
R>2 | (1,0) (1,-1) (0,2) (1,2) | (-1,0) (2,0) (-1,2) (2,-1)
2>R | (-1,0) (-1,1) (0,-2) (-1,-2) | (1,0) (-2,0) (1,-2) (-2,1) | (-2,0) (1,0) (-2,1) (1,-2)
2>L | (1,0) (1,1) (0,-2) (1,-2) | (2,0) (-1,0) (2,1) (-1,-2)
L>2 | (-1,0) (-1,-1) (0,2) (-1,2) | (-2,0) (1,0) (-2,-1) (1,2) | (1,0) (-2,0) (1,2) (-2,-1)
L>0 | (-1,0) (-1,-1) (0,2) (-1,2) | (1,0) (-2,0) (1,-2) (-2,1)
0>L | (1,0) (1,1) (0,-2) (1,-2) | (-1,0) (2,0) (-1,2) (2,-1) | (-1,0) (2,0) (2,-1) (-1,2)
0>2 | (0,1) (1,1) (-1,1) (1,0) (-1,0) | (0,1)
2>0 | (0,-1) (-1,-1) (1,-1) (-1,0) (1,0) | (0,-1)
R>L | (1,0) (1,2) (1,1) (0,2) (0,1) | (1,0)
L>R | (-1,0) (-1,2) (-1,1) (0,2) (0,1) | (-1,0)
"""
KEYS = ("", "cw", "flip", "ccw")
# Each piece's centre of turning, once it has spawned and fallen a row.
CENTRES = dict.fromkeys("JLSTZ", (4, 19)) | {"I": (4.5, 18.5)}


def turned(cells, centre, quarters):
    cx, cy = centre
    for _ in range(quarters):
        cells = {(round(cx + y - cy), round(cy - x + cx)) for x, y in cells}
    return cells


@pytest.mark.parametrize("row", KICKS.strip().split("\n"), ids=lambda row: row[:3])
@pytest.mark.parametrize("rules", ["modern", "league"])
def test_a_turn_takes_the_first_of_its_tests_that_fits(rules, row):
    name, *columns = row.split(" | ")
    old, new = "0R2L".index(name[0]), "0R2L".index(name[2])
    dice = random.Random(row)
    for piece, centre in CENTRES.items():
        column = columns[0 if piece != "I" else -1 if rules == "league" else 1]
        kicks = [(0, 0), *((int(x), int(y)) for x, y in re.findall(r"(-?\d),(-?\d)", column))]
        for first in range(len(kicks) + 1):
            game = solo(pieces=piece, rules=rules).play(KEYS[old])
            start = set(game.cells)
            unkicked = turned(start, centre, (new - old) % 4)
            spots = [{(x + dx, y + dy) for x, y in unkicked} for dx, dy in kicks]
            free = start.union(*spots[first:])
            for spot in spots[:first]:
                if blockable := sorted(spot - free):
                    game.well.solid |= 1 << game.well.grid.bit(*dice.choice(blockable))
            expected = next((spot for spot in spots if spot <= free), start)
            assert set(game.play(KEYS[(new - old) % 4]).cells) == expected, (piece, first)


def test_the_square_never_kicks():
    game = solo("XXXX..XXXX " * 2, "O").play("floor")
    for key in ("cw", "ccw", "flip"):
        assert game.play(key).cells == [(4, 0), (4, 1), (5, 0), (5, 1)]
