"""Plays a replay through the engine, within limits, and checks that it ends as recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from shared.engine.events import Event, Locked
from shared.engine.keys import MAX_TICK, TICK_SHIFT
from shared.engine.round import Round, Tape
from shared.replay.format import Replay, ReplayError

# A file holds its own rules, so its size says little about the work that it asks for.
MAX_PIECES = 200_000
MAX_PRACTICE_PIECES = 40_000  # Undo keeps a well for each.
MAX_IDLE_PIECES = 2000  # Beyond one for each key event.
MAX_QUEUED_ATTACKS = 500

_STRETCH_MS = 2000
_STRETCH_KEYS = 128


class Verdict(NamedTuple):
    checksum: str  # Of the last round.
    seconds: float  # Played, without countdowns.


class Stretch(NamedTuple):
    """A little more of a round has been played."""

    round: Round  # It plays on, so take a snapshot to keep it.
    events: list[tuple[int, Event]]


def verify(replay: Replay) -> Verdict:
    """Raises ReplayError."""
    for _ in play_through(replay):
        pass
    return Verdict(replay.tapes[-1].checksum, replay.played_ms / 1000)


def play_through(replay: Replay, first_round: int = 0) -> Iterator[Stretch]:
    """Play the rounds a short stretch at a time. Raises ReplayError."""
    if replay.played_ms > MAX_TICK:
        raise ReplayError(f"the replay is too long: the limit is {MAX_TICK // 3_600_000} hours")
    keys = sum(len(keys) for tape in replay.tapes for keys in tape.keys)
    most = MAX_PRACTICE_PIECES if replay.setup.mode == "practice" else MAX_PIECES
    most, pieces = min(most, keys + MAX_IDLE_PIECES), 0
    for number, tape in enumerate(replay.tapes[first_round:], first_round):
        round_ = Round(replay.setup, number, tape)
        while not round_.outcome:
            events = round_.advance(min(_end_of_stretch(round_), tape.outcome.tick))
            pieces += sum(type(event) is Locked for _, event in events)
            if pieces > most:
                raise ReplayError(
                    f"the replay is too long: with {keys} key events the limit is {most} pieces"
                )
            _check(round_, tape)
            yield Stretch(round_, events)


def _end_of_stretch(round_: Round) -> int:
    end = round_.due + _STRETCH_MS
    for lane in round_.lanes:
        if lane.played + _STRETCH_KEYS < len(lane.keys):
            end = min(end, lane.keys[lane.played + _STRETCH_KEYS] >> TICK_SHIFT)
    return end


def _check(round_: Round, tape: Tape) -> None:
    if any(len(well.incoming) > MAX_QUEUED_ATTACKS for well in round_.wells):
        raise ReplayError(f"the replay queues over {MAX_QUEUED_ATTACKS} attacks on one well")
    if not round_.outcome and round_.tick < tape.outcome.tick:
        return
    if not round_.outcome or round_.tape() != tape:
        raise ReplayError(
            f"the replay was altered: round {round_.number + 1} does not play out to the result "
            "and checksum that it records"
        )
