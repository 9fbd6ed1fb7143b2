"""One round: the wells in lockstep, the garbage between them, and how it ends."""

from collections.abc import Sequence
from copy import copy
from typing import Annotated, Literal

from msgspec import Meta, Struct

from shared.engine import garbage
from shared.engine.events import Event, Locked
from shared.engine.keys import MAX_TICK, Key
from shared.engine.lane import Lane
from shared.engine.moves import refill_queue
from shared.engine.pace import follow_clock
from shared.engine.setup import Setup
from shared.engine.well import FINISHED, PLAYING, Well, checksum, starting_well

MAX_ROUND_MS = 3_600_000

Seat = Annotated[int, Meta(ge=0, le=1)]
Tick = Annotated[int, Meta(ge=0, le=MAX_TICK)]
# The engine finds the first three. The rest are imposed from outside, and end the match too.
Reason = Literal["top_out", "goal", "time", "quit", "left", "stalled", "disconnected"]
PLAYED_OUT = ("top_out", "goal", "time")


class Outcome(Struct, frozen=True, array_like=True):
    tick: Tick
    reason: Reason
    winner: Seat | None


class Tape(Struct, frozen=True):
    """All that it takes, with the setup, to play a finished round again."""

    keys: tuple[Sequence[Key], ...]
    ready_ticks: Sequence[int]  # For each attack, in order.
    outcome: Outcome
    checksum: str


def new_well(setup: Setup, seat: int = 0, round_number: int = 0) -> Well:
    """Return a well at tick 0, as its countdown begins."""
    well = starting_well(setup, seat, round_number)
    refill_queue(well)
    follow_clock(well)
    return well


def last_tick(setup: Setup) -> int:
    if setup.mode == "ultra":
        return setup.countdown_ms + setup.rules.solo.ultra_ms
    return setup.countdown_ms + MAX_ROUND_MS if setup.mode == "versus" else MAX_TICK


class Round:
    """Live, keys are added to the lanes as they come. Given a tape, the round plays that."""

    def __init__(self, setup: Setup, number: int, tape: Tape | None = None) -> None:
        self.setup = setup
        self.number = number
        self.tick = 0
        self.outcome: Outcome | None = None
        self.lanes = [
            Lane(new_well(setup, seat, number), tape.keys[seat] if tape else ())
            for seat in range(len(setup.players))
        ]
        self._ready_ticks = list(tape.ready_ticks) if tape else []
        self._attacks = 0
        imposed = tape.outcome if tape and tape.outcome.reason not in PLAYED_OUT else None
        self._end = imposed or Outcome(last_tick(setup), "time", None)

    @property
    def wells(self) -> list[Well]:
        return [lane.well for lane in self.lanes]

    @property
    def due(self) -> int:
        """The next tick on which anything happens."""
        return min(self._end.tick, self.lanes[0].due, self.lanes[-1].due)

    def advance(self, until: int, reached: Sequence[int] = (0, 0)) -> list[tuple[int, Event]]:
        """Play every tick up to `until`, and return what happened as (seat, event).

        `reached` is how far each player may have played without knowing of an attack made
        now. Garbage for that seat waits from there, so it never rises in anyone's past.
        """
        happened: list[tuple[int, Event]] = []
        if self.outcome:
            return happened
        first, last, end = self.lanes[0], self.lanes[-1], self._end
        until = until if until < end.tick else end.tick
        while (tick := first.due if first.due < last.due else last.due) <= until:
            balance = 0  # Attacks on one tick offset, so neither seat goes first.
            while first.due == tick or last.due == tick:
                seat = 0 if first.due == tick else 1
                for event in (last if seat else first).step():
                    happened.append((seat, event))
                    if type(event) is Locked:
                        balance += -event.sent if seat else event.sent
            if balance and last is not first:
                target = 1 if balance > 0 else 0
                self._attack(target, abs(balance), max(tick, reached[target]))
            if (first.well.fate or last.well.fate) and self.setup.mode != "practice":
                until, end = tick, self._judge(tick)
                break
        if until > self.tick:
            self.tick = first.well.tick = last.well.tick = until
        if until == end.tick:
            self.outcome = end
        return happened

    def end(self, reason: Reason, winner: int | None = None) -> None:
        """Stop the round where it stands, unless it is already decided."""
        self.outcome = self.outcome or Outcome(self.tick, reason, winner)

    def tape(self) -> Tape:
        assert self.outcome, "only a finished round has a tape"
        keys = tuple(lane.keys[: lane.played] for lane in self.lanes)
        return Tape(keys, self._ready_ticks[: self._attacks], self.outcome, checksum(self.wells))

    def snapshot(self) -> "Round":
        """Return a round that plays on by itself. It shares the keys, so add no more."""
        twin = copy(self)
        twin.lanes = [lane.snapshot() for lane in self.lanes]
        return twin

    def _attack(self, target: int, lines: int, known_by: int) -> None:
        if self._attacks == len(self._ready_ticks):
            self._ready_ticks.append(known_by + garbage.READY_AFTER_MS)
        garbage.enqueue(self.lanes[target].well, lines, self._ready_ticks[self._attacks])
        self._attacks += 1

    def _judge(self, tick: int) -> Outcome:
        fates = [well.fate for well in self.wells]
        if FINISHED in fates:
            return Outcome(tick, "goal", None)
        return Outcome(tick, "top_out", fates.index(PLAYING) if PLAYING in fates else None)
