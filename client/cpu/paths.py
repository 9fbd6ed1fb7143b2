"""Finds the shortest run of keys to a placement, by trying the engine's own moves on a copy."""

from collections import deque
from copy import copy
from enum import Enum

from client.cpu.placements import Placement
from shared.engine.events import NO_SPIN
from shared.engine.grid import ANTICLOCKWISE, CLOCKWISE, HALF_TURN
from shared.engine.keys import Action
from shared.engine.moves import landing, shift, step_down, turn
from shared.engine.spins import NOT_TURNED, spin_of
from shared.engine.well import Well

HEAVY_FALL_MS = 4
_SHORTEST_TAP_MS = 2


class Sink(Enum):
    """The one step that is no tap: soft drop, held until the piece lands."""

    TO_GROUND = 0


Step = Action | Sink
Path = tuple[Step, ...]

_MOVES = {
    Action.CW: (turn, CLOCKWISE),
    Action.CCW: (turn, ANTICLOCKWISE),
    Action.LEFT: (shift, -1),
    Action.RIGHT: (shift, 1),
    Action.FLIP: (turn, HALF_TURN),
}
_SINK: Path = (Sink.TO_GROUND,)
_USUAL_STEPS: Path = (*_MOVES, *_SINK)


def is_heavy(well: Well) -> bool:
    """Tell whether pieces land too soon to be steered in the air, and can slide once they have."""
    return well.fall_ms <= HEAVY_FALL_MS and well.rules.movement.lock_ms > 0


def soft_drop_ms(well: Well) -> int:
    return well.rules.movement.down_repeat_ms or well.player.handling.soft_drop_ms


def find_path(well: Well, target: Placement) -> Path | None:
    """Return the steps after which a hard drop makes the placement, if there are any."""
    path = _breadth_first(well, target, _USUAL_STEPS)
    if path is None and soft_drop_ms(well) > _SHORTEST_TAP_MS:
        # A few placements need a move in mid-air. Trying every row costs ten times as much.
        return _breadth_first(well, target, (*_USUAL_STEPS, Action.SOFT_DROP))
    return path


def leads_to(well: Well, path: Path, target: Placement) -> bool:
    trial = copy(well)
    return all(take(trial, step) for step in path) and _drops_to(trial, target)


def _breadth_first(well: Well, target: Placement, steps: Path) -> Path | None:
    if _drops_to(well, target):
        return ()
    trial, heavy = copy(well), is_heavy(well)
    seen = {(well.piece, well.at)}
    frontier: deque[tuple[int, int, Path]] = deque([(well.piece, well.at, ())])
    while frontier:
        piece, at, path = frontier.popleft()
        trial.piece, trial.at = piece, at
        for step in _SINK if heavy and landing(trial) != at else steps:
            trial.piece, trial.at = piece, at
            if take(trial, step):
                if _drops_to(trial, target):
                    return (*path, step)
                if (trial.piece, trial.at) not in seen:
                    seen.add((trial.piece, trial.at))
                    frontier.append((trial.piece, trial.at, (*path, step)))
    return None


def take(well: Well, step: Step) -> bool:
    if isinstance(step, Sink):
        before, well.at = well.at, landing(well)
        if well.at != before:
            well.last_turn = NOT_TURNED
        return well.at != before
    if move := _MOVES.get(step):
        return move[0](well, move[1])
    return step_down(well)


def _drops_to(well: Well, target: Placement) -> bool:
    (piece, at, spin), grid = target, well.grid
    if (well.at - at) % grid.stride or grid.masks[well.piece] != grid.masks[piece]:
        return False
    if well.at == at:
        return spin_of(well, well.solid, well.piece, at, well.last_turn) == spin
    return spin == NO_SPIN and landing(well) == at
