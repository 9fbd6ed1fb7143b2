"""A well's queue of incoming garbage: joining it, cancelling it and rising from it."""

from shared.engine.grid import GARBAGE_COLOUR, PAINT_BITS
from shared.engine.randomizer import roll
from shared.engine.well import BURIED, NO_HOLE, Well

# Long enough for news of an attack to cross a network before it can change a well.
READY_AFTER_MS = 333
_WHOLE_LINE = 1000 * 100  # Per mille of the ramp, times percent of the handicap.


def scale_attack(well: Well, attack: int) -> int:
    """Apply the round's growth and the player's handicap, carrying fractions of a line over."""
    if well.setup.mode != "versus":
        return attack
    rate = well.rules.versus.attack_per_mille.at(well.played_ms) * well.player.handicap_percent
    lines, well.attack_carry = divmod(attack * rate + well.attack_carry, _WHOLE_LINE)
    return lines


def enqueue(well: Well, lines: int, ready_at: int) -> None:
    well.incoming += ((lines, ready_at, NO_HOLE),)


def cancel(well: Well, attack: int) -> int:
    """Spend an attack on the oldest incoming lines, and return what is left of it."""
    while attack and well.incoming:
        attack -= _take(well, attack, well.incoming[0][2])
    return attack


def rise(well: Well) -> int:
    """Push ready garbage in under the stack, and return how many rows rose."""
    grid, most, risen = well.grid, well.rules.versus.garbage_rows_per_lock, 0
    while well.incoming and well.incoming[0][1] <= well.tick and risen < most:
        hole = well.incoming[0][2]
        if hole == NO_HOLE:
            well.hole_dice, bits = roll(well.hole_dice)
            hole = bits % grid.width
        lines = _take(well, most - risen, hole)
        row = "".join("0" if x == hole else f"{GARBAGE_COLOUR:x}" for x in range(grid.width))
        well.paint = well.paint << lines * grid.stride * PAINT_BITS | grid.paint_of([row] * lines)
        risen += lines
    if risen:
        ceiling = grid.row_start(grid.height) * PAINT_BITS
        if well.paint >> ceiling:
            well.paint &= (1 << ceiling) - 1
            well.fate = BURIED
        well.solid = grid.solid_of(well.paint)
        well.garbage_rows += risen
        well.garbage_received += risen
    return risen


def meter(well: Well) -> tuple[int, int]:
    """Return how many lines are ready to rise, and how many are queued in all."""
    ready = total = 0
    for lines, ready_at, _ in well.incoming:
        if ready == total and ready_at <= well.tick:
            ready += lines
        total += lines
    return ready, total


def _take(well: Well, most: int, hole: int) -> int:
    lines, ready_at, _ = well.incoming[0]
    rest = ((lines - most, ready_at, hole),) if lines > most else ()
    well.incoming = rest + well.incoming[1:]
    return min(lines, most)
