"""A match on this machine: solo, hot-seat or against the CPU."""

from client.play.keyboard import Keyboard
from client.play.view import Pause, View
from shared.engine.events import Event
from shared.engine.keys import Action, pack_key
from shared.engine.match import BETWEEN_ROUNDS_MS, Match
from shared.engine.setup import Setup

# After a longer gap, such as a closed lid, the game pauses where it was last seen.
MAX_OVERSLEEP_MS = 2000


class LocalPlay:
    def __init__(self, match_id: str, setup: Setup, now_ms: int) -> None:
        self._id = match_id
        self._match = Match(setup)
        self._keyboards = [Keyboard() for _ in setup.players]
        self._events: list[tuple[int, Event]] = []
        self._origin_ms = now_ms  # When the round's tick 0 was.
        self._paused = False

    def key(self, seat: int, action: int, pressed: bool, now_ms: int) -> None:
        self._play_to(now_ms)
        self._keyboards[seat].note(action, pressed)
        sets_level = action in (Action.LEVEL_DOWN, Action.LEVEL_UP)
        if not self._paused or sets_level:
            self._stamp(seat, [(action, pressed)])

    def advance(self, now_ms: int) -> list[tuple[int, Event]]:
        self._play_to(now_ms)
        events, self._events = self._events, []
        return events

    def view(self) -> View:
        match, round_ = self._match, self._match.round
        return View(
            match_id=self._id,
            setup=match.setup,
            round_number=round_.number,
            wells=round_.wells,
            outcome=round_.outcome,
            standing=match.standing,
            tapes=match.tapes,
            pause=Pause("asked") if self._paused else None,
        )

    def wake_at(self) -> int | None:
        round_ = self._match.round
        if self._paused or self._match.standing.over:
            return None
        return self._origin_ms + (round_.tick + BETWEEN_ROUNDS_MS if round_.outcome else round_.due)

    def toggle_pause(self, now_ms: int) -> None:
        if self._paused:
            self._paused = False
            self._origin_ms = now_ms - self._match.round.tick
            self._match_keyboards()
        else:
            self._play_to(now_ms)
            self._paused = not self._match.standing.over

    def quit(self) -> None:
        """End the match where it stands, with no winner."""
        self._paused = False
        if not self._match.standing.over:
            if self._match.round.outcome:
                self._match.open_round()
            self._match.round.end("quit")
            self._match.close_round()

    def _play_to(self, now_ms: int) -> None:
        if self._paused or (due_ms := self.wake_at()) is None:
            return
        if now_ms - due_ms > MAX_OVERSLEEP_MS:
            self._paused = True
        elif not self._match.round.outcome:
            self._run(now_ms - self._origin_ms)
        elif now_ms >= due_ms:
            self._match.open_round()
            self._origin_ms = due_ms
            self._match_keyboards()
            self._run(now_ms - due_ms)

    def _match_keyboards(self) -> None:
        for seat, well in enumerate(self._match.round.wells):
            self._stamp(seat, self._keyboards[seat].changes_from(well.keys_down))

    def _stamp(self, seat: int, changes: list[tuple[int, bool]]) -> None:
        """Play keys on the next tick. One that has been played is closed, as in a replay."""
        round_ = self._match.round
        if changes and not round_.outcome:
            for action, pressed in changes:
                round_.lanes[seat].add(pack_key(round_.tick + 1, action, pressed))
            self._run(round_.tick + 1)

    def _run(self, tick: int) -> None:
        self._events += self._match.round.advance(tick)
        if self._match.round.outcome:
            self._match.close_round()
