"""Plays a seat for any bot: asks for each move in good time, and makes it with real keys."""

from random import Random

from client.cpu.choice import check_possible, playable
from client.cpu.dialogue import Dialogue
from client.cpu.fingers import Fingers, KeyChange, spare_ms
from client.cpu.levels import LEVELS
from client.cpu.messages import BotError, Move
from client.cpu.paths import Path, Sink, find_path, leads_to
from client.cpu.placements import Placement
from client.play.view import View
from shared.engine.keys import Action
from shared.engine.moves import landing
from shared.engine.well import NO_PIECE, PLAYING, Well

_THINKING_SHARE = 0.35  # Of a piece's time, before the first key.
_UNEVENNESS = 0.15
_ASK_AGAIN_MS = 25
_MOST_EMPTY_ANSWERS = 200
_MOST_DETOURS = 8


class Driver:
    def __init__(self, dialogue: Dialogue, level: int, seed: int) -> None:
        self.due: int | None = None  # When `step` is next needed, if no answer comes first.
        self._dialogue = dialogue
        self._piece_ms = 1000 / LEVELS[level].pieces_per_second
        self._dice = Random(seed)
        self._fingers = Fingers()
        self._situation: object = None
        self._ask_at = self._drop_at = 0
        self._empty_answers = self._detours = 0
        self._moves: list[Move] = []
        self._target: Placement | None = None
        self._path: Path = ()

    def step(self, view: View | None, seat: int, now_ms: int) -> KeyChange | None:
        """Return the key to press or release now, if any. Raises BotError."""
        self.due = None
        ready = view is not None and self._dialogue.agree(view.setup.rules)
        if view is None or not _is_playing(view, view.wells[seat]):
            self._situation = None
            self._dialogue.rest()
            return self.let_go(now_ms)
        well, fingers = view.wells[seat], self._fingers
        situation = (view.match_id, view.round_number, well.pieces, well.solid)
        if situation != self._situation:
            if ready:
                self._situation = situation
                self._begin(well, now_ms)
            if fingers.down is not None:
                self.due = now_ms + 1
                return self.let_go(now_ms)
        if not ready or (not self._moves and not self._get_moves(well, now_ms)):
            return None
        change = None
        if now_ms >= fingers.free_at:
            change = (
                self._press(well, now_ms) if fingers.down is None else fingers.lift(well, now_ms)
            )
        self.due = self.due or fingers.free_at
        return change

    def let_go(self, now_ms: int) -> KeyChange | None:
        return self._fingers.let_go(now_ms)

    def _begin(self, well: Well, now_ms: int) -> None:
        self._dialogue.show(well)
        self._moves, self._detours = [], 0
        piece_ms = self._piece_ms * self._dice.uniform(1 - _UNEVENNESS, 1 + _UNEVENNESS)
        late_ms = now_ms - self._drop_at  # A slow piece is made up for, but a pause is not.
        self._drop_at = now_ms + round(piece_ms) - (late_ms if 0 < late_ms < piece_ms else 0)
        thinking_ms = min(_THINKING_SHARE * (self._drop_at - now_ms), spare_ms(well) / 3)
        self._ask_at = now_ms + round(thinking_ms)

    def _get_moves(self, well: Well, now_ms: int) -> bool:
        dialogue = self._dialogue
        moves, dialogue.moves = dialogue.moves, None
        if moves:
            self._moves, self._empty_answers = moves, 0
            self._choose(well)
            if self._target:
                dialogue.play(self._target)
            else:
                check_possible(well, moves, dialogue.notation)
                dialogue.rest()
            return True
        if moves is not None:
            self._empty_answers += 1
            if self._empty_answers > _MOST_EMPTY_ANSWERS:
                raise BotError("keeps answering that it has no move")
            self._ask_at = now_ms + _ASK_AGAIN_MS
        if now_ms >= self._ask_at:
            dialogue.ask()
        else:
            self.due = self._ask_at
        return False

    def _choose(self, well: Well) -> None:
        """Aim for the best move that is still in reach. With none, the piece will just drop."""
        self._target, self._path = None, ()
        self._detours += 1
        if self._detours > _MOST_DETOURS:
            return
        for target in playable(well, self._moves, self._dialogue.notation):
            path = find_path(well, target) if _is_falling(well, target) else (Action.HOLD,)
            if path is not None:
                self._target, self._path = target, path
                return

    def _press(self, well: Well, now_ms: int) -> KeyChange | None:
        target = self._target
        if self._path[:1] == (Sink.TO_GROUND,) and landing(well) == well.at:
            self._path = self._path[1:]  # Gravity got there first.
        if target and self._path != (Action.HOLD,):
            on_course = _is_falling(well, target) and leads_to(well, self._path, target)
            if not on_course:  # It has just been swapped, or gravity or the server moved it.
                self._choose(well)
        path, self._path = self._path, self._path[1:]
        if path == (Action.HOLD,):
            path *= 4  # About as many keys will follow.
        elif not path:
            drop_at = max(self._drop_at, now_ms + well.drop_from - well.tick)
            if now_ms < drop_at:
                self.due = drop_at
                return None
        return self._fingers.press(well, path or (Action.HARD_DROP,), self._drop_at, now_ms)


def _is_playing(view: View, well: Well) -> bool:
    return not (view.pause or view.outcome) and well.fate == PLAYING and well.piece != NO_PIECE


def _is_falling(well: Well, target: Placement) -> bool:
    return target[0] // 4 == well.piece // 4
