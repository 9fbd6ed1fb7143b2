"""What each player did in a match: rates, finesse, clears by kind, and the course of each round."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from client.play.rates import Rates, rates_of
from client.review.finesse import Judge
from shared.engine.events import FULL_SPIN, MINI_SPIN, Locked
from shared.engine.round import Round
from shared.engine.well import Well
from shared.replay.format import Replay
from shared.replay.playback import Stretch

_CLEAR_NAMES = ("Single", "Double", "Triple", "Quad", "Quint")
_SPIN_NAMES = {MINI_SPIN: "Mini spin", FULL_SPIN: "Spin"}


class Totals(Struct):
    """One seat's figures over the whole match."""

    played_ms: int = 0
    pieces: int = 0
    lines: int = 0
    attack: int = 0
    garbage_cleared: int = 0
    locks: int = 0  # Unlike `pieces`, this counts those that were undone.
    faults: int = 0
    longest_combo: int = 0
    clears: Counter[tuple[int, int]] = field(default_factory=Counter)  # By (spin, lines).
    perfect_clears: int = 0

    @property
    def rates(self) -> Rates:
        return rates_of(self.pieces, self.attack, self.garbage_cleared, self.played_ms)

    @property
    def attack_a_piece(self) -> float:
        return self.attack / max(1, self.pieces)

    @property
    def finesse_percent(self) -> float:
        """The share of pieces placed with no fault."""
        return 100 - 100 * self.faults / max(1, self.locks)


class Sample(NamedTuple):
    """One seat, just after a lock."""

    played_ms: int
    height: int
    attack: int


class Statistics:
    """Fills as it is fed the stretches of a replay, in order."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.totals = [Totals() for _ in replay.setup.players]
        self.rounds: list[list[list[Sample]]] = []  # By round, then by seat.
        self._judges: list[Judge] = []

    def add(self, stretch: Stretch) -> None:
        round_, wells = stretch.round, stretch.round.wells
        if round_.number == len(self.rounds):
            self._open_round(round_)
        for seat, event in stretch.events:
            if type(event) is Locked:
                self._count(seat, event, wells[seat])
        for judge, well in zip(self._judges, wells, strict=True):
            judge.watch(well)
        if round_.outcome:
            self._close_round(round_)

    def _open_round(self, round_: Round) -> None:
        self._judges = [Judge(lane.well, lane.keys) for lane in round_.lanes]
        self.rounds.append([[_sample(well)] for well in round_.wells])

    def _count(self, seat: int, locked: Locked, well: Well) -> None:
        totals = self.totals[seat]
        totals.locks += 1
        totals.faults += self._judges[seat].is_fault(locked, well.tick)
        if locked.rows:
            totals.clears[locked.spin, len(locked.rows)] += 1
            totals.perfect_clears += locked.perfect
            totals.longest_combo = max(totals.longest_combo, locked.combo)
        self.rounds[-1][seat].append(_sample(well, locked.attack))

    def _close_round(self, round_: Round) -> None:
        for totals, samples, well in zip(self.totals, self.rounds[-1], round_.wells, strict=True):
            totals.played_ms += well.played_ms
            totals.pieces += well.pieces
            totals.lines += well.lines
            totals.attack += well.attack
            totals.garbage_cleared += well.garbage_cleared
            samples.append(_sample(well))


def clear_name(spin: int, lines: int) -> str:
    name = _CLEAR_NAMES[lines - 1] if lines <= len(_CLEAR_NAMES) else f"{lines} lines"
    return f"{_SPIN_NAMES[spin]} {name.lower()}" if spin else name


def _sample(well: Well, attack: int = 0) -> Sample:
    return Sample(well.played_ms, well.grid.height_of(well.solid), attack)
