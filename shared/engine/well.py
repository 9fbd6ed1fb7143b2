"""One player's whole state, as a value: `copy.copy` is a snapshot and `==` compares."""

import hashlib
from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from shared.engine.grid import GARBAGE_COLOUR, Cell, Grid, grid_for
from shared.engine.randomizer import Deal, colour_of, dice_for
from shared.engine.rules import Rules
from shared.engine.setup import Player, Position, Setup

NEVER = 2**29
NO_PIECE = -1
NO_HOLE = -1

PLAYING, FINISHED, BLOCKED_OUT, LOCKED_OUT, TOO_HIGH, BURIED = range(6)
LOSS_CAUSES = {
    BLOCKED_OUT: "No room for the next piece",
    LOCKED_OUT: "A piece locked above the well",
    TOO_HIGH: "The stack grew too high",
    BURIED: "Garbage pushed the stack over the top",
}

# Lines, the tick from which they may rise, and the hole column once some have.
Garbage = tuple[int, int, int]


class Well(Struct, gc=False):
    # Fixed for the round.
    setup: Setup
    rules: Rules
    grid: Grid
    player: Player

    tick: int = 0
    solid: int = 0  # The board: walls, and a bit wherever `paint` has a colour.
    paint: int = 0
    queue: tuple[Deal, ...] = ()
    incoming: tuple[Garbage, ...] = ()

    # The falling piece.
    at: int = 0
    piece: int = NO_PIECE
    deal: Deal = 0
    last_turn: int = 0  # See `spins`.
    lowest_row: int = NEVER
    lock_resets: int = 0
    grounded: bool = False

    # Keys, and deadlines as absolute ticks.
    keys_down: int = 0
    direction: int = 0
    shift_at: int = 0
    soft_at: int = NEVER
    fall_at: int = NEVER
    lock_at: int = NEVER
    drop_from: int = 0
    pace_at: int = NEVER

    taken: int = 0  # How much of `queue` has been dealt.
    held: Deal = 0
    hold_used: bool = False
    piece_dice: int = 0
    hole_dice: int = 0

    fall_ms: int = NEVER
    level: int = 0
    levels_earned: int = 0
    combo: int = 0  # Clears in the current run.
    chain: int = 0  # Clears in the current back-to-back chain.
    attack_carry: int = 0
    garbage_rows: int = 0

    score: int = 0
    lines: int = 0
    stage_score: int = 0  # The totals at which the current stage began.
    stage_lines: int = 0
    pieces: int = 0
    attack: int = 0
    garbage_received: int = 0
    garbage_cleared: int = 0
    assisted: bool = False
    fate: int = PLAYING

    @property
    def previews(self) -> tuple[Deal, ...]:
        return self.queue[self.taken : self.taken + self.rules.dealing.previews]

    @property
    def colour(self) -> int:
        return colour_of(self.deal)

    @property
    def rows(self) -> tuple[str, ...]:
        return self.grid.rows_of(self.paint)

    @property
    def piece_cells(self) -> list[Cell]:
        return [] if self.piece == NO_PIECE else self.grid.cells(self.piece, self.at)

    @property
    def played_ms(self) -> int:
        return max(0, self.tick - self.setup.countdown_ms)

    @property
    def shown_score(self) -> int:
        return self.score - self.stage_score

    @property
    def shown_lines(self) -> int:
        return self.lines - self.stage_lines


def blank_well(setup: Setup, seat: int) -> Well:
    grid = grid_for(setup.rules)
    return Well(setup, setup.rules, grid, setup.players[seat], solid=grid.walls)


def starting_well(setup: Setup, seat: int, round_number: int) -> Well:
    """Return a well with its dice set, the same for both seats, and any starting position."""
    well = blank_well(setup, seat)
    well.piece_dice = dice_for(setup.seed, 2 * round_number)
    well.hole_dice = dice_for(setup.seed, 2 * round_number + 1)
    well.level = setup.rules.levels.first if setup.level is None else setup.level
    well.fall_at = setup.countdown_ms
    if setup.positions and round_number == 0:
        start = setup.positions[seat]
        well.paint = well.grid.paint_of(start.rows)
        well.solid = well.grid.solid_of(well.paint)
        well.garbage_rows = len(list(takewhile(_is_garbage, start.rows)))
        well.queue, well.held = start.queue, start.held
        well.combo, well.chain, well.assisted = start.combo, start.chain, True
        well.incoming = tuple((lines, 0, NO_HOLE) for lines in start.incoming)
        if start.dice is not None:
            well.piece_dice = start.dice
    return well


def _is_garbage(row: str) -> bool:
    return row.count(f"{GARBAGE_COLOUR:x}") == len(row) - 1


def position_of(well: Well) -> Position:
    """Return what it takes to play on from here, with the falling piece back at the top."""
    falling = () if well.piece == NO_PIECE else (well.deal,)
    return Position(
        rows=well.rows,
        queue=falling + well.queue[well.taken :],
        held=well.held,
        dice=well.piece_dice,
        combo=min(well.combo, 100),
        chain=min(well.chain, 100),
        incoming=tuple(min(lines, 999) for lines, _, _ in well.incoming[:99]),
    )


def checksum(wells: Iterable[Well]) -> str:
    """Fingerprint the wells. Replays store this, so what goes into it must never change."""
    facts = [
        [
            (w.tick, w.rows, w.piece_cells, w.previews, w.held, w.incoming, w.fate),
            (w.score, w.level, w.lines, w.pieces, w.attack, w.garbage_received),
        ]
        for w in wells
    ]
    return hashlib.blake2b(repr(facts).encode(), digest_size=8).hexdigest()
