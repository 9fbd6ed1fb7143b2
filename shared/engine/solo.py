"""The commands of solo play: levels, choosing a piece, and practice's garbage, gravity and undo."""

from copy import copy
from typing import NamedTuple

from shared.engine import garbage
from shared.engine.keys import Action
from shared.engine.moves import spawn
from shared.engine.pace import gravity, set_level
from shared.engine.randomizer import colour_of, deal_of, piece_of
from shared.engine.well import NEVER, NO_PIECE, PLAYING, Well

PRACTICE_ATTACK = 2

_Stack = tuple[Well, "_Stack"] | None
# These belong to the player and the clock, so undo leaves them alone.
_KEPT_BY_UNDO = (
    *("tick", "keys_down", "direction", "shift_at", "soft_at"),
    *("fall_ms", "level", "levels_earned"),
)


class History(NamedTuple):
    """The well as each piece spawned. The stacks are linked lists, so a history is a value."""

    now: Well
    past: _Stack = None
    future: _Stack = None

    def then(self, well: Well) -> "History":
        return History(copy(well), (self.now, self.past))

    def undone(self) -> "History":
        """With nothing before it, the first piece starts again."""
        return History(*self.past, (self.now, self.future)) if self.past else self

    def redone(self) -> "History | None":
        if self.future is None:
            return None
        return History(self.future[0], (self.now, self.past), self.future[1])

    def restored(self, present: Well) -> Well:
        well = copy(self.now)
        for field in _KEPT_BY_UNDO:
            setattr(well, field, getattr(present, field))
        if well.fate == PLAYING:
            spawn(well, well.deal)
        return well


def command(well: Well, action: int) -> None:
    practice = well.setup.mode == "practice"
    if action in (Action.LEVEL_DOWN, Action.LEVEL_UP):
        before = well.level
        set_level(well, before + (1 if action == Action.LEVEL_UP else -1))
        well.assisted |= well.level < before and well.piece != NO_PIECE
        _reschedule_fall(well)
    elif action >= Action.PICK_1 and (practice or well.rules.solo.pick_pieces):
        _choose_next(well, action - Action.PICK_1)
    elif action == Action.GARBAGE and practice:
        garbage.enqueue(well, PRACTICE_ATTACK, well.tick + garbage.READY_AFTER_MS)
    elif action == Action.GRAVITY and practice:
        well.fall_ms = gravity(well) if well.fall_ms == NEVER else NEVER
        _reschedule_fall(well)


def _reschedule_fall(well: Well) -> None:
    if well.piece != NO_PIECE and not well.grounded:
        soonest = well.tick + well.fall_ms
        well.fall_at = soonest if well.fall_ms == NEVER else min(well.fall_at, soonest)


def _choose_next(well: Well, kind: int) -> None:
    if kind < len(well.rules.pieces):
        queue, index = well.queue, well.taken
        colour = colour_of(queue[index]) if well.rules.dealing.random_colour else 0
        chosen = deal_of(kind, piece_of(queue[index]) % 4, colour)
        well.queue, well.assisted = (*queue[:index], chosen, *queue[index + 1 :]), True
