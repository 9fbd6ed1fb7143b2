"""Moves the falling piece, and keeps its fall and lock deadlines true."""

from shared.engine.grid import HALF_TURN
from shared.engine.randomizer import Deal, next_deals, piece_of
from shared.engine.spins import NOT_TURNED, TURNED, TURNED_BY_FIFTH_TEST
from shared.engine.well import BLOCKED_OUT, NEVER, NO_PIECE, Well


def shift(well: Well, dx: int) -> bool:
    grid, at = well.grid, well.at + dx
    mask = grid.masks[well.piece] << at
    if mask & well.solid:
        return False
    well.at = at
    well.last_turn = NOT_TURNED
    if well.lock_at != NEVER or mask >> grid.stride & well.solid:
        _restart_lock(well)
    return True


def turn(well: Well, quarters: int) -> bool:
    grid, solid = well.grid, well.solid
    piece, steps = grid.shapes[well.piece].turns[quarters]
    for step in steps:
        at = well.at + step
        if at > 0 and not (mask := grid.masks[piece] << at) & solid:
            well.piece, well.at = piece, at
            fifth = step != steps[0] and quarters != HALF_TURN and steps.index(step) == 4
            well.last_turn = TURNED_BY_FIFTH_TEST if fifth else TURNED
            if well.lock_at != NEVER or mask >> grid.stride & solid:
                _restart_lock(well)
            return True
    return False


def step_down(well: Well) -> bool:
    at = well.at - well.grid.stride
    if well.grid.masks[well.piece] << at & well.solid:
        return False
    well.at = at
    well.last_turn = NOT_TURNED
    well.fall_at = well.tick + well.fall_ms
    _feel_for_ground(well)
    return True


def landing(well: Well) -> int:
    """Return the `at` where the piece would come to rest: its ghost."""
    grid, solid, blocked = well.grid, well.solid, 0
    for foot in grid.shapes[well.piece].feet:
        blocked |= solid >> foot
    return (blocked & grid.below[well.at]).bit_length() - 1 + grid.stride


def hold(well: Well) -> bool:
    if well.hold_used or not well.rules.dealing.hold:
        return False
    swapped, well.held = well.held, well.deal
    spawn(well, swapped)
    well.hold_used = True
    return True


def spawn(well: Well, deal: Deal = 0) -> None:
    """Bring in `deal`, or else the next piece of the queue."""
    if not deal:
        deal = well.queue[well.taken]
        well.taken += 1
        if len(well.queue) - well.taken <= well.rules.dealing.previews:
            refill_queue(well)
    grid, solid, piece = well.grid, well.solid, piece_of(deal)
    at = grid.shapes[piece].spawn
    mask = grid.masks[piece] << at
    well.deal = deal
    if mask & solid:
        well.piece, well.fate = NO_PIECE, BLOCKED_OUT
        return
    mask >>= grid.stride
    if well.rules.well.spawn_falls and not mask & solid:
        at -= grid.stride
        mask >>= grid.stride
    well.piece, well.at = piece, at
    well.last_turn = NOT_TURNED
    well.hold_used = well.grounded = False
    well.lowest_row = well.lock_at = NEVER
    well.fall_at = well.tick + well.fall_ms
    if mask & solid:
        _feel_for_ground(well)


def refill_queue(well: Well) -> None:
    well.queue, well.taken = well.queue[well.taken :], 0
    while len(well.queue) <= well.rules.dealing.previews:
        well.piece_dice, deals = next_deals(well.rules, well.grid.kinds, well.piece_dice)
        well.queue += tuple(deals)


def _restart_lock(well: Well) -> None:
    if well.lock_at != NEVER and well.lock_resets < well.rules.movement.lock_resets:
        well.lock_resets += 1
        well.lock_at = NEVER
    _feel_for_ground(well)


def _feel_for_ground(well: Well) -> None:
    """On the ground, put off the next step down, which fails and so locks, to the lock deadline."""
    lock_ms, stride = well.rules.movement.lock_ms, well.grid.stride
    if not lock_ms:
        return
    if well.grid.masks[well.piece] << well.at - stride & well.solid:
        if well.at // stride < well.lowest_row:
            well.lowest_row, well.lock_resets, well.lock_at = well.at // stride, 0, NEVER
        if well.lock_at == NEVER:
            well.lock_at = well.tick + lock_ms
        well.grounded, well.fall_at = True, max(well.tick, well.lock_at)
    elif well.grounded:
        well.grounded, well.fall_at = False, well.tick + well.fall_ms
