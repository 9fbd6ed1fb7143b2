"""Which sounds a moment of a game makes."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from client.audio import sounds
from client.draw.banners import seconds_to_start
from client.draw.well import in_danger
from client.play.view import View
from shared.engine.events import Cue, Event, Locked
from shared.engine.well import LOSS_CAUSES

_CUES = {Cue.MOVED: "move", Cue.TURNED: "turn", Cue.HELD: "hold"}


class Moment(NamedTuple):
    """The parts of a view whose changes are heard."""

    countdown: int = 0
    level: int | None = None
    danger: bool = False
    ending: str = ""


def moment_of(view: View, seats: Collection[int]) -> Moment:
    """Describe `view` for whoever plays `seats` at this machine."""
    well, pause = view.wells[view.left_seat], view.pause
    count = seconds_to_start(well)
    if pause and pause.reason == "resuming":
        count = -(-(pause.ms_left or 0) // 1000)
    elif pause and not well.played_ms:
        count = -1  # Waiting to be started.
    return Moment(
        count, well.level, any(in_danger(view.wells[s]) for s in seats), _ending(view, seats)
    )


def _ending(view: View, seats: Collection[int]) -> str:
    if view.outcome is None or view.outcome.reason == "quit":
        return ""
    if view.setup.mode != "versus":
        return "lose" if view.wells[0].fate in LOSS_CAUSES else "win"
    if view.outcome.winner is None:
        return "draw"
    return "win" if view.outcome.winner in seats else "lose"


def of_change(before: Moment, after: Moment) -> Iterator[str]:
    if after.countdown != before.countdown and after.countdown >= 0 and not after.ending:
        yield "countdown" if after.countdown else "go"
    if before.level is not None and after.level is not None and after.level > before.level:
        yield "level_up"
    if after.danger and not before.danger:
        yield "danger"
    if after.ending and not before.ending:
        yield after.ending


def of_events(events: Iterable[tuple[int, Event]], seats: Collection[int]) -> Iterator[str]:
    """Of anyone else's play, only attacks are heard."""
    for seat, event in events:
        if isinstance(event, Locked):
            if event.sent:
                yield "attack"
            if seat in seats:
                yield from _of_lock(event)
        elif seat in seats and event in _CUES:
            yield _CUES[event]


def _of_lock(locked: Locked) -> Iterator[str]:
    yield "hard_drop" if locked.dropped else "lock"
    if locked.rows:
        yield "perfect_clear" if locked.perfect else f"clear_{min(4, len(locked.rows))}"
    if locked.spin:
        yield "spin"
    if locked.combo:
        yield sounds.combo(locked.combo)
    if locked.risen:
        yield "garbage"
