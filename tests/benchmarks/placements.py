"""Placement searches a second, on the same untidy wells, beside botris-interface."""

import random

from client.cpu.placements import finder_for
from tests.benchmarks.script import SETUP
from tests.benchmarks.timing import Figure, fastest_cpu_seconds, peer

BOTRIS_SEARCHES = ("bfs", "dfs", "dijk")
OUR_REPEATS = 20  # So that our turn is long enough to time.


def untidy_rows(dice):
    """Return a stack of uneven columns, with holes and overhangs, from the floor up."""
    base = dice.randint(2, 8)
    heights = [base + dice.randint(-2, 3) for _ in range(10)]
    rows = [[y < top and dice.random() < 0.85 for top in heights] for y in range(max(heights))]
    return [row for row in rows if not all(row)]


def measure(quick):
    botris, finder = peer("botris.engine"), finder_for(SETUP.rules)
    dice, grid, ours, theirs = random.Random(1), finder.grid, [], []
    for rows in (untidy_rows(dice) for _ in range(10 if quick else 30)):
        solid = grid.solid_of(grid.paint_of("".join("01"[cell] for cell in row) for row in rows))
        board = [["G" if cell else None for cell in row] for row in rows]
        for kind, name in enumerate(SETUP.rules.pieces):
            ours.append((solid, 4 * kind))
            theirs.append((board, botris.Piece.from_str(name)))

    def our_search():
        return [finder.placements(*task) for task in ours * OUR_REPEATS]

    def their_search(how):
        return lambda: [botris.generate_moves(*task, None, 20, 10, how) for task in theirs]

    searches = {"ours": our_search} | {how: their_search(how) for how in BOTRIS_SEARCHES}
    contenders = {name: lambda search=search: search for name, search in searches.items()}
    seconds = fastest_cpu_seconds(contenders, 2 if quick else 4)
    best = min(BOTRIS_SEARCHES, key=seconds.get)
    rate, their_rate = OUR_REPEATS * len(ours) / seconds["ours"], len(theirs) / seconds[best]
    yield Figure("movegen", rate, "searches/s", f"botris-interface {their_rate:,.0f}, by {best}")
    yield Figure("movegen_vs_botris", rate / their_rate, "times", target="at least 100")
