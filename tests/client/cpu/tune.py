"""Tunes the CPU's weights: `python -m tests.client.cpu.tune --help`.

Each trial nudges every weight at random, plays one game with the nudge and one with its opposite,
and moves towards the better (simultaneous perturbation). A game scores what the search itself
counts as gain: attack, less the cost of a dangerous height. Half the games have garbage.
"""

import argparse
import gc
from pathlib import Path
from random import Random

import tomlkit

from client.cpu.judge import WEIGHTS_FILE, Board, Judge, style_for
from client.cpu.search import Search
from shared.engine.randomizer import next_deals, piece_of
from shared.rulesets import load_rules

NUDGE_SHARE, LEAST_NUDGE, MOST_NUDGE = 0.3, 0.03, 0.35
TELLING_LEAD = 0.1  # In gain a piece. A wider lead moves the weights no further.
LOSS_COST = 30
ATTACKS = (1, 1, 2, 4, 4, 5)


def searched(search, board, held, queue, width):
    """Return the first step of the best line."""
    steps = search.run(
        search.first_moves(board, held, queue, Random(0), 0.0), queue, width, len(queue)
    )
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        beams = stop.value
    return next((line for line in beams[0] if line.first == beams[-1][0].first), None)


def dealt(judge, dice, count):
    state, kinds = dice.getrandbits(63), []
    while len(kinds) < count:
        state, deals = next_deals(judge.rules, judge.grid.kinds, state)
        kinds += [piece_of(deal) // 4 for deal in deals]
    return kinds


def with_garbage(grid, stack, lines, hole):
    for _ in range(lines):
        stack = (stack | grid.row ^ 1 << grid.wall + hole) << grid.stride
    return stack & grid.inside


def game_score(rules, weights, seed, pieces, width):
    """Play a game that the seed decides, and return its gain a piece."""
    judge, dice = Judge(rules, style_for(rules), weights), Random(seed)
    search, grid, seen = Search(judge), judge.grid, 1 + rules.dealing.previews
    queue, garbage_chance = dealt(judge, dice, 2 * pieces + seen), dice.choice((0, 0.08))
    board, held, total = Board(0), None, 0.0
    for _ in range(pieces):
        search.age()
        line = searched(search, board, held, queue[:seen], width)
        if line is None or line.gain < -LOSS_COST:
            board, total = Board(0), total - LOSS_COST
        else:
            board, held, queue, total = line.board, line.held, queue[line.used :], total + line.gain
        if dice.random() < garbage_chance:
            attack = dice.choice(ATTACKS), dice.randrange(grid.width)
            board = board._replace(stack=with_garbage(grid, board.stack, *attack))
    return total / pieces


def after_trial(rules, weights, dice, pieces, width, rate):
    nudges = {
        name: dice.choice((-1, 1)) * min(max(NUDGE_SHARE * abs(weight), LEAST_NUDGE), MOST_NUDGE)
        for name, weight in weights.items()
    }

    def nudged(times):
        return {name: round(weights[name] + times * nudges[name], 4) for name in weights}

    seed = f"tuning {dice.random()}"
    ahead, behind = (game_score(rules, nudged(sign), seed, pieces, width) for sign in (1, -1))
    lead = max(-1, min((ahead - behind) / TELLING_LEAD, 1))
    return nudged(rate * lead), (ahead + behind) / 2


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="modern", help="these decide which style is tuned")
    parser.add_argument("--trials", type=int, default=300)
    parser.add_argument("--pieces", type=int, default=150, help="in each game")
    parser.add_argument("--width", type=int, default=8, help="of the beam")
    parser.add_argument("--rate", type=float, default=0.1, help="the largest step, in nudges")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path, default=WEIGHTS_FILE, help="rewritten as it goes")
    args = parser.parse_args(arguments)
    rules, dice = load_rules(args.rules), Random(args.seed)
    document = tomlkit.parse(args.weights.read_text(encoding="utf-8"))
    table = document[style_for(rules)]
    for trial in range(1, args.trials + 1):
        weights, score = after_trial(
            rules, table.unwrap(), dice, args.pieces, args.width, args.rate
        )
        table.update(weights)
        args.weights.write_text(tomlkit.dumps(document), encoding="utf-8")
        print(f"trial {trial}: {score:.3f} a piece", flush=True)


if __name__ == "__main__":
    gc.disable()
    main()
