"""The match as the server has confirmed it, kept up by applying deltas."""

from client.play.view import Pause, View
from shared.engine.events import Event, Locked
from shared.engine.match import standing_after
from shared.engine.round import Outcome, Tape
from shared.engine.well import Well, blank_well
from shared.protocol import messages as say
from shared.protocol.delta import apply, check_lock
from shared.protocol.errors import PeerError
from shared.replay.format import ReplayError, unpack_tape


class Mirror:
    def __init__(self, start: say.MatchStart) -> None:
        if start.setup.mode != "versus":
            raise PeerError("a match that is not versus")
        self.match_id, self.setup, self.seat = start.match_id, start.setup, start.seat
        self.wells: list[Well] = []
        self.outcome: Outcome | None = None
        self.standing = standing_after(self.setup, ())
        self._earlier: tuple[Outcome, ...] = ()
        self._tapes: tuple[Tape, ...] = ()

    def start_round(self, start: say.RoundStart) -> None:
        self._earlier, self.outcome = start.earlier, None
        self.standing = standing_after(self.setup, start.earlier)
        self.wells = [blank_well(self.setup, seat) for seat in (0, 1)]
        if not (start.wells.left and start.wells.right):
            raise PeerError("a round that starts without its wells")
        self.apply(start.wells)

    def apply(self, delta: say.Delta) -> list[tuple[int, Event]]:
        for well, patch in zip(self.wells, (delta.left, delta.right), strict=True):
            well.tick += delta.ticks
            if patch:
                apply(well, patch)
        locks: tuple[tuple[int, Locked], ...] = delta.locks
        for seat, locked in locks:
            check_lock(self.wells[seat], locked)
        return list(locks)

    def keep_tape(self, message: say.RoundTape) -> None:
        if message.number == len(self._tapes):  # A reconnect sends the earlier ones again.
            try:
                self._tapes += (unpack_tape(message.packed),)
            except ReplayError as error:
                raise PeerError(f"a damaged record of the round: {error}") from error

    def end_round(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.standing = standing_after(self.setup, (*self._earlier, outcome))

    def view(self, wells: list[Well], pause: Pause | None) -> View:
        return View(
            match_id=self.match_id,
            setup=self.setup,
            round_number=len(self._earlier),
            wells=wells,
            left_seat=self.seat or 0,
            outcome=self.outcome,
            standing=self.standing,
            tapes=self._tapes,
            pause=pause,
        )
