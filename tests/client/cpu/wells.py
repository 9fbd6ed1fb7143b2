"""Wells for the CPU's tests, and the plain search that its own is checked against."""

from copy import copy
from random import Random

from client.cpu.levels import BOT_HANDLING
from client.cpu.placements import finder_for
from shared.engine.moves import landing, shift, spawn, step_down, turn
from shared.engine.randomizer import deal_of
from shared.engine.round import new_well
from shared.engine.setup import Player, Position, Setup
from shared.engine.spins import spin_of
from shared.engine.well import NO_PIECE
from shared.rulesets import load_rules

MOVES = ((shift, -1), (shift, 1), (turn, 1), (turn, 2), (turn, 3))


def drawn_position(rules, picture, queue, hold="", **more):
    """Return a position from rows of "X" and ".", the top one first."""
    names = list(rules.pieces)
    rows = tuple(row.replace("X", "f").replace(".", "0") for row in reversed(picture.split()))
    deals = tuple(deal_of(names.index(name)) for name in queue)
    return Position(rows, deals, deal_of(names.index(hold)) if hold else 0, **more)


def drawn_well(picture, queue, hold="", rules="modern", **more):
    rules = load_rules(rules)
    position = drawn_position(rules, picture, queue, hold, **more)
    players = (Player(handling=BOT_HANDLING),)
    well = new_well(Setup(rules, "marathon", 1, players, positions=(position,)))
    spawn(well)
    return well


def generated_wells(rules, count, seed):
    """Yield wells of every height, from tidy to full of caves, each with a piece just dealt."""
    dice = Random(seed)
    blank = new_well(Setup(rules, "marathon", 1, (Player(handling=BOT_HANDLING),)))
    grid = blank.grid
    while count:
        well, density = copy(blank), dice.choice((0.3, 0.5, 0.7, 0.9, 1))
        top = dice.randrange(rules.well.spawn_y + 2)
        for x in range(grid.width):
            for y in range(top - dice.choice((0, 0, 1, 2, 3, 6))):
                well.solid |= (dice.random() < density) << grid.bit(x, y)
        facing = dice.randrange(4) if rules.dealing.random_turn else 0
        spawn(well, deal_of(dice.randrange(len(rules.pieces)), facing))
        if well.piece != NO_PIECE:
            count -= 1
            yield well


def plain_search(well, heavy=False):
    """Return the (cells, spin) of every placement, by making each of the engine's moves."""
    trial, found = copy(well), set()
    todo = [(well.piece, well.at, well.last_turn)]
    seen, moved_from = set(todo), set()
    while todo:
        piece, at, last_turn = todo.pop()
        trial.piece, trial.at = piece, at
        if landed := landing(trial) == at:
            spin = spin_of(well, well.solid, piece, at, last_turn)
            found.add((well.grid.masks[piece] << at, spin))
        if (piece, at) in moved_from:
            continue
        moved_from.add((piece, at))
        for move, *arguments in ((step_down,), *(MOVES if landed or not heavy else ())):
            trial.piece, trial.at = piece, at
            if move(trial, *arguments):
                state = (trial.piece, trial.at, trial.last_turn)
                if state not in seen:
                    seen.add(state)
                    todo.append(state)
    return found


def searches_agree(well, heavy=False):
    """Tell whether the CPU lists just what the plain search finds, and each thing once."""
    placements = finder_for(well.rules).placements(well.solid, well.piece, heavy)
    listed = [(well.grid.masks[piece] << at, spin) for piece, at, spin in placements]
    return sorted(listed) == sorted(plain_search(well, heavy))
