"""A recorded match, played at any speed from any moment.

A moment counts milliseconds along the whole match, with its rounds laid end to end.
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from client.play.local import MAX_OVERSLEEP_MS
from client.play.view import View
from shared.engine.events import Cue, Event, Locked
from shared.engine.keys import first_key_after, unpack_key
from shared.engine.round import Round
from shared.replay.format import Replay
from shared.replay.playback import Stretch

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
LINGER_MS = 1500  # On the end of each round.
TAP_SHOWN_MS = 50

_STRETCHES_A_SNAPSHOT = 8


class AttackMark(NamedTuple):
    moment: int
    seat: int
    lines: int


class Timeline:
    """Where things happen in a replay. Fills as it is fed the stretches, in order."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        spans = (tape.outcome.tick + LINGER_MS for tape in replay.tapes)
        *self.round_starts, self.end = accumulate(spans, initial=0)
        self.attacks: list[AttackMark] = []
        # By seat: each moment at which a piece has just come in, or a round has ended.
        self.piece_stops: list[list[int]] = [[] for _ in replay.setup.players]
        self._snapshots: list[Round] = []
        self._snapshot_moments: list[int] = []
        self._stretches = 0

    def add(self, stretch: Stretch) -> None:
        round_ = stretch.round
        start = self.round_starts[round_.number]
        moment = start + round_.tick
        for seat, event in stretch.events:
            if type(event) is Locked or event is Cue.STARTED:
                self.piece_stops[seat].append(moment)
            if type(event) is Locked and event.attack:
                self.attacks.append(AttackMark(moment, seat, event.attack))
        if round_.outcome:
            for stops in self.piece_stops:
                stops.append(moment)
        self._stretches += 1
        if round_.tick == 0 or self._stretches % _STRETCHES_A_SNAPSHOT == 0:
            self._snapshots.append(round_.snapshot())
            self._snapshot_moments.append(moment)

    def round_at(self, moment: int) -> Round:
        round_ = self._snapshots[bisect_right(self._snapshot_moments, moment) - 1].snapshot()
        round_.advance(moment - self.round_starts[round_.number])
        return round_


class ReplayPlay:
    """Starts paused. Fill the timeline before playing on or seeking."""

    def __init__(self, timeline: Timeline, left_seat: int = 0) -> None:
        self.timeline = timeline
        self.paused = True
        self.speed = 1.0
        self._moment = 0.0
        self._seen_ms = 0
        self._left_seat = left_seat
        self._round = Round(timeline.replay.setup, 0, timeline.replay.tapes[0])

    @property
    def moment(self) -> int:
        return int(self._moment)

    def key(self, seat: int, action: int, pressed: bool, now_ms: int) -> None:
        """The recorded keys are the only ones."""

    def advance(self, now_ms: int) -> list[tuple[int, Event]]:
        elapsed_ms, self._seen_ms = now_ms - self._seen_ms, now_ms
        if self.paused or elapsed_ms > MAX_OVERSLEEP_MS:
            return []
        starts, end = self.timeline.round_starts, self.timeline.end
        self._moment = min(end, self._moment + elapsed_ms * self.speed)
        self.paused = self._moment == end
        events = self._round.advance(self.moment - starts[self._round.number])
        for start in starts[self._round.number + 1 : bisect_right(starts, self.moment)]:
            self._round = self.timeline.round_at(start)
            events += self._round.advance(self.moment - start)
        return events

    def view(self) -> View:
        replay, round_ = self.timeline.replay, self._round
        finished = round_.number + (round_.outcome is not None)
        return View(
            match_id=replay.match_id,
            setup=replay.setup,
            round_number=round_.number,
            wells=round_.wells,
            left_seat=self._left_seat,
            outcome=round_.outcome,
            standing=replay.standing_after(finished),
            tapes=replay.tapes[:finished],
        )

    def wake_at(self) -> int | None:
        if self.paused:
            return None
        round_ = self._round
        tick = round_.tick + LINGER_MS if round_.outcome else round_.due
        ahead_ms = self.timeline.round_starts[round_.number] + tick - self._moment
        return self._seen_ms + ceil(min(MAX_OVERSLEEP_MS / 2, ahead_ms / self.speed))

    def toggle_pause(self, now_ms: int) -> None:
        """Pause or go on; from the very end, go on from the start."""
        if self.paused and self.moment == self.timeline.end:
            self.seek(0)
        self.paused, self._seen_ms = not self.paused, now_ms

    def keys_shown(self, seat: int) -> int:
        """Return a bit for each action that is down, or was tapped too briefly to be seen."""
        lane, since = self._round.lanes[seat], self._round.tick - TAP_SHOWN_MS
        shown = lane.well.keys_down
        for key in lane.keys[bisect_left(lane.keys, first_key_after(since)) : lane.played]:
            _, action, pressed = unpack_key(key)
            shown |= pressed << action
        return shown

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]

    def seek(self, moment: int) -> None:
        self._moment = max(0, min(moment, self.timeline.end))
        self._round = self.timeline.round_at(self.moment)

    def step(self, seat: int, forward: bool) -> None:
        """Pause on the seat's next piece, or on the one before."""
        stops = self.timeline.piece_stops[seat]
        index = bisect_right(stops, self.moment) if forward else bisect_left(stops, self.moment) - 1
        self.paused = True
        if 0 <= index < len(stops):
            self.seek(stops[index])
