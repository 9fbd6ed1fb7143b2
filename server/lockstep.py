"""Runs one round from the two players' reports, and tells what changed as deltas."""

from shared.engine.events import Locked
from shared.engine.round import Round
from shared.engine.well import blank_well
from shared.protocol.delta import Baseline
from shared.protocol.messages import Delta


class Lockstep:
    def __init__(self, round_: Round) -> None:
        self._round = round_
        self._baselines = [Baseline(well) for well in round_.wells]

    def step(self, until: int, reached: list[int]) -> Delta:
        """Play both wells to a tick that both players have reported."""
        round_, start = self._round, self._round.tick
        left, right = round_.lanes
        left_stirs, right_stirs = left.due <= until, right.due <= until
        events = round_.advance(until, reached)
        delta = Delta(round_.tick - start)
        for seat, event in events:
            if type(event) is Locked:
                delta.locks += ((seat, event),)
                if event.sent:  # An attack changes a well that did nothing itself.
                    left_stirs = right_stirs = True
        if left_stirs:
            delta.left = self._baselines[0].catch_up(left.well)
        if right_stirs:
            delta.right = self._baselines[1].catch_up(right.well)
        return delta

    def from_blank(self) -> Delta:
        """Return the delta that brings a newcomer up to date."""
        left, right = (
            Baseline(blank_well(self._round.setup, seat)).catch_up(well)
            for seat, well in enumerate(self._round.wells)
        )
        return Delta(self._round.tick, left, right)
