"""What follows when a piece locks: place, clear, attack, cancel, rise, spawn."""

from shared.engine import garbage
from shared.engine.events import Locked
from shared.engine.grid import PAINT_BITS, Grid
from shared.engine.moves import landing, spawn
from shared.engine.pace import follow_clears
from shared.engine.randomizer import colour_of
from shared.engine.scoring import attack_of, keeps_chain, points_of
from shared.engine.setup import Setup
from shared.engine.spins import spin_of
from shared.engine.well import FINISHED, LOCKED_OUT, NO_PIECE, PLAYING, TOO_HIGH, Well


def hard_drop(well: Well) -> Locked:
    at = landing(well)
    rows = (well.at - at) // well.grid.stride
    well.at = at
    well.score += rows * well.rules.score.hard_drop
    return lock(well, rows)


def lock(well: Well, dropped: int = 0) -> Locked:
    grid, piece, at, colour = well.grid, well.piece, well.at, colour_of(well.deal)
    shape = grid.shapes[piece]
    locked = Locked(piece, at, colour, dropped)
    if well.last_turn and not dropped:
        locked.spin = spin_of(well, well.solid, piece, at, well.last_turn)
    well.solid |= shape.mask << at
    well.paint |= shape.paint * colour << at * PAINT_BITS
    well.pieces += 1

    stack = well.solid & grid.inside
    if full := stack + grid.row_starts & grid.row_carries:
        locked.rows = rows_in(grid, full)
        stack = _clear(well, stack, locked)
    else:
        well.combo = 0
        if locked.spin:
            well.score += points_of(well.rules.score, locked, well.level)
        if at >= grid.hidden_from and well.rules.well.lock_out:
            well.fate = LOCKED_OUT

    if stack >> grid.too_high_from and well.fate == PLAYING:
        well.fate = TOO_HIGH
    if well.incoming and not full and well.fate == PLAYING:
        locked.risen = garbage.rise(well)
    if well.fate == PLAYING:
        spawn(well)
    else:
        well.piece = NO_PIECE
    return locked


def rows_in(grid: Grid, carries: int) -> tuple[int, ...]:
    """Return the y of each full row, from the top down, given the bits that they carried into."""
    rows: tuple[int, ...] = ()
    while carries:
        top = carries.bit_length() - 1
        carries ^= 1 << top
        rows += (top // grid.stride - 2,)
    return rows


def without_rows(bits: int, rows: tuple[int, ...], row_bits: int) -> int:
    """Cut rows, listed from the top down, out of a stack or its paint."""
    for y in rows:
        start = (y + 1) * row_bits
        bits = bits & (1 << start) - 1 | bits >> start + row_bits << start
    return bits


def goal_lines(setup: Setup) -> int:
    """Return the lines that finish a game, or 0 if none do."""
    if setup.mode == "sprint":
        return setup.rules.solo.sprint_lines
    return setup.rules.solo.marathon_lines if setup.mode == "marathon" else 0


def _clear(well: Well, stack: int, locked: Locked) -> int:
    grid, rules, rows = well.grid, well.rules, locked.rows
    stack = without_rows(stack, rows, grid.stride)
    well.solid = stack | grid.walls
    well.paint = without_rows(well.paint, rows, grid.stride * PAINT_BITS)
    lines, dug = len(rows), 0
    if rows[-1] < well.garbage_rows:
        dug = sum(y < well.garbage_rows for y in rows)
        well.garbage_rows -= dug
        well.garbage_cleared += dug

    locked.combo, locked.perfect = well.combo, not stack
    attack = attack_of(rules.attack, lines, locked.spin, well.combo, well.chain, not stack, dug > 0)
    if keeps_chain(lines, locked.spin):
        locked.back_to_back = well.chain
        well.chain += 1
    else:
        well.chain = 0
    if attack:
        locked.attack = garbage.scale_attack(well, attack)
        locked.sent = garbage.cancel(well, locked.attack)
        well.attack += locked.attack
    well.combo += 1
    well.lines += lines
    well.score += points_of(rules.score, locked, well.level)
    follow_clears(well)
    if 0 < goal_lines(well.setup) <= well.lines:
        well.fate = FINISHED
    return well.solid & grid.inside
