"""Plays a replay through the engine, within limits, and checks that it ends as recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from shared.engine.events import Cue, Event, Locked
from shared.engine.keys import MAX_TICK
from shared.engine.round import Round, Tape
from shared.replay.format import Replay, ReplayError

# A file holds its own rules, so its size says little about the work that it asks for.
MAX_PIECES = 200_000
MAX_PRACTICE_PIECES = 40_000  # Undo keeps a well for each.
MAX_IDLE_PIECES = 2000  # Beyond one for each key event.
MAX_QUEUED_ATTACKS = 500

_MOST_TICKS_A_STRETCH = 64  # Of those on which anything happens.
_MOST_KEYS_A_STRETCH = 256
_MOVED, _TURNED = Cue.MOVED, Cue.TURNED


class Verdict(NamedTuple):
    checksum: str  # Of the last round.
    seconds: float  # Played, without countdowns.


class Stretch(NamedTuple):
    """A little more of a round. One ends at tick 0, and whenever a piece locks or comes in."""

    round: Round  # It plays on, so take a snapshot to keep it.
    events: list[tuple[int, Event]]  # Those of its last tick, if it ended on a piece.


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
        for stretch in _stretches(round_, tape.outcome.tick):
            pieces += sum(type(event) is Locked for _, event in stretch.events)
            if pieces > most:
                raise ReplayError(
                    f"the replay is too long: with {keys} key events the limit is {most} pieces"
                )
            _check(round_, tape)
            yield stretch


def _stretches(round_: Round, last_tick: int) -> Iterator[Stretch]:
    yield Stretch(round_, round_.advance(0))
    while not round_.outcome and round_.tick < last_tick:
        yield Stretch(round_, _play_to_next_piece(round_, last_tick))


def _play_to_next_piece(round_: Round, last_tick: int) -> list[tuple[int, Event]]:
    first, last = round_.lanes[0], round_.lanes[-1]
    enough_keys = first.played + last.played + _MOST_KEYS_A_STRETCH
    for _ in range(_MOST_TICKS_A_STRETCH):
        tick = first.due if first.due < last.due else last.due
        events = round_.advance(tick if tick < last_tick else last_tick)
        for _, event in events:
            if event is not _MOVED and event is not _TURNED:
                return events
        if first.played + last.played > enough_keys:
            break
    return []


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
